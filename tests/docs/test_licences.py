from tests.docs.licences import installed, listed, required

STALE = "The list of licences is stale; run python -m tests.docs.licences"


def test_the_list_has_every_dependency_and_no_other():
    assert {name: group for name, (group, _, _) in listed().items()} == required(), STALE


def test_each_licence_is_what_that_version_says_of_itself():
    for name, (_, version, licence) in listed().items():
        assert licence, f"{name} names no licence"
        if (facts := installed(name)) and facts[0] == version:
            assert facts[1] == licence, STALE
