"""Class lists as schools' systems and people hand them over. All names are invented."""

import pytest

from hub.core.people.class_lists import Choices, read_roster

CLASSES = ("fighter", "wizard", "thief")
PEOPLE = [("Ada", "Voss"), ("Ravi", "Okafor"), ("Léa", "Muñoz")]
NAMES = [f"{first} {last}" for first, last in PEOPLE]


def each(pattern, between="\n"):
    return between.join(
        pattern.format(
            first=first, last=last, name=f"{first} {last}", n=n, mail=f"u{n}@school.test"
        )
        for n, (first, last) in enumerate(PEOPLE, start=1)
    )


def read(text, **choices):
    roster = read_roster(text.encode("utf-8-sig"), CLASSES, Choices(**choices))
    assert [it.fault for it in roster.people if it.fault] == []
    return [it.name for it in roster.people], [it.reason for it in roster.left_out]


VISIT = "1/12/26 9:00:00 AM,1/12/26 9:20:00 AM"
RETURN = "1/12/26 9:19:00 AM,1/12/26 9:50:00 AM"
# Each shape, and the reasons for the rows that it leaves out.
SHAPES = {
    "Canvas": (
        "Student,ID,SIS Login ID,Section,Quiz (7),Current Score\n,,,,Manual Posting,\n"
        "    Points Possible,,,,10.00,(read only)\n"
        + each('"{last}, {first}",5{n},{mail},Games,8.00,80.00')
        + '\n"Student, Test",99,7f3a,Games,,',
        "no_name summary sample",
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 Feb 2026\nPoints,,,100\n"
        "Class average,,,90\n" + each("{last},{first},{mail},90"),
        "summary summary summary",
    ),
    "Moodle": (
        '"First name",Surname,"ID number",Institution,"Email address","Course total (Real)"\n'
        + each("{first},{last},,,{mail},-"),
        "",
    ),
    "Moodle's grader report": (
        "First name / Last name\tEmail address\tQuiz\n"
        + each("{name}\t{mail}\t7")
        + "\nOverall average\t\t7",
        "summary",
    ),
    "Blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\n'
        + each('"{last}"\t"{first}"\t"u{n}"\t""\t"2026-01-12 09:00:00"')
        + '\n"Roe_PreviewUser"\t"Jo"\t"jroe_previewuser"\t""\t""',
        "sample",
    ),
    "Zoom": (
        "Meeting ID,Topic,Start Time,User Email,Participants\n81,Games,9:00,t@school.test,4\n\n"
        "Name (Original Name),User Email,Join Time,Leave Time,Guest\n"
        + each("{name},," + VISIT + ",Yes")
        + f"\nAda Voss,,{RETURN},Yes",
        "above_headings above_headings repeat",
    ),
    "Teams": (
        "1. Summary\nMeeting title,Games\n\n2. Participants\nName,First Join,Last Leave,Email\n"
        + each("{name}," + VISIT + ",{mail}")
        + "\n\n3. In-Meeting Activities\nEmail,Name,Join Time,Leave Time\n"
        + each("{mail},{name}," + VISIT),
        "above_headings " * 3 + "title heading repeat repeat repeat",
    ),
    "Teams, older": (
        "Full Name\tUser Action\tTimestamp\n"
        + each("{name}\tJoined\t1/12/2026, 9:0{n}:00 AM")
        + "\nAda Voss\tLeft\t1/12/2026, 9:30:00 AM",
        "repeat",
    ),
    "Google Forms": (
        "Timestamp,Email Address,Please enter your full name,Which class are you in?\n"
        + each("2026/01/12 9:0{n}:00,{mail},{name},7B")
        + "\n2026/01/13 8:00:00,U1@school.test,ada voss,7B",
        "repeat",
    ),
    "a daily register": (
        "Date,Pupil,Mark\n" + each("12/01/2026,{name},P") + "\n" + each("13/01/2026,{name},A"),
        "repeat repeat repeat",
    ),
    "SIMS": (
        "Registration Group List,,\nClass: 7B,,\n\nSurname Forename,Gender,Reg Group\n"
        + each("{last} {first},F,7B")
        + "\n\nTotal: 3,,\nMales: 1,Females: 2,\nPrinted on 12/01/2026,,\nPage 1 of 1,,",
        "above_headings above_headings summary title title title",
    ),
    "legal names": ("Adno,Legal Surname,Preferred Forename\n" + each("00{n},{last},{first}"), ""),
    "a form above": (
        "Name:,Ms Roe\nClass:,7B\n\nStudent #,Given names,Family name\n"
        + each("100{n},{first},{last}"),
        "above_headings above_headings",
    ),
    "sections": (
        "Name,Email\nGroup A,\nAda Voss,a@school.test\nRavi Okafor,r@school.test\n\n"
        "Ravens,\nLéa Muñoz,l@school.test",
        "title title",
    ),
    "totals": ("Name,Paid\n" + each("{name},5") + "\nTotal,15\nAverage,5", "summary summary"),
    "a count under the names": ("No.,Name\n" + each("{n},{name}") + "\nTotal,3", "summary"),
    "side by side": ("No.,Name,,No.,Name\n1,Ada Voss,,3,Léa Muñoz\n2,Ravi Okafor,,,", ""),
    "Zoom, with no times": (
        "Name,User Email,Total Duration (Minutes)\n" + each("{name},,20") + "\nAda Voss,,25",
        "repeat",
    ),
    "an address beside each": (each("{name} - {mail}"), ""),
    "a header broken in a name": (
        "To: Ada Voss <a@school.test>, Ravi\n Okafor <r@school.test>,\n Léa Muñoz <l@school.test>",
        "",
    ),
    "a column filled down over the total": (
        "Name,Paid,Trip\n" + each("{name},5,Zoo") + "\nTotal,1.5E+01,Zoo",
        "summary",
    ),
    "a column filled down over a label": (
        "Name,Email,Trip\nPoints Possible,,Zoo\n" + each("{name},{mail},Zoo"),
        "summary",
    ),
    "French": ("Nom;Prénom;Classe\n" + each("{last};{first};3B") + "\nEffectif;;3", "summary"),
    "German": ("Nr.;Vor- und Nachname;Klasse\n" + each("{n};{name};7b") + "\n;Gesamt;3", "summary"),
    "Spanish": ("Nº;Apellidos y nombre;Curso\n" + each("{n};{last}, {first};1º ESO"), ""),
    "Finnish": ("Sukunimi;Etunimi;Luokka\n" + each("{last};{first};7B"), ""),
    "unknown headings": ("Disgybl,Oed\n" + each("{name},1{n}"), "heading"),
    "no headings": (each("2026000{n},{name},{mail},7B"), ""),
    "no headings, but a role": (each("{name},Student"), ""),
    "halves with no headings": (each("{first}\t{last}"), ""),
    "surname first": (each("{last}, {first}"), ""),
    "numbered": (each("{n}. {name}"), ""),
    "numbered, surname first": (each("{n}) {last}, {first}"), ""),
    "numbered with no stop": (each("{n} {name}"), ""),
    "numbered in Word": (each("{n}.\t{name}"), ""),
    "numbered under a title": ("Chess Club\n" + each("{n}. {name}"), "title"),
    "bulleted": (each("• {name}"), ""),
    "ticked off": ("Coming:\n" + each("- [x] {name}"), "title"),
    "a title and sections": (
        "Games club\n\nYear 7\nAda Voss\nRavi Okafor\n8B\nLéa Muñoz\n\n3 students",
        "title title title title",
    ),
    "one line": (each("{name}", ", "), ""),
    "one line with and": ("Ada Voss, Ravi Okafor and Léa Muñoz.", ""),
    "one line, surname first": (each("{last}, {first}", "; "), ""),
    "one line, numbered": (each("{n}. {name}", " "), ""),
    "a line that wraps": ("Ada Voss, Ravi Okafor,\nLéa Muñoz", ""),
    "a line for each group": ("Red: Ada Voss, Ravi Okafor\nLéa Muñoz", "title"),
    "a mail's recipients": (each("{name} <{mail}>", "; "), ""),
    "Outlook's recipients": (each("{last}, {first} <{mail}>", "; "), ""),
    "a mail's header": (
        "From: Jo Roe <t@school.test>\nTo: "
        + each('"{last}, {first}" <{mail}>', ",\n ")
        + "\nCc: office@school.test\nSubject: Monday",
        "title title title",
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_people_and_says_what_it_left_out(shape):
    text, reasons = SHAPES[shape]
    names, left_out = read(text)
    assert [sorted(it.replace(",", "").split()) for it in names] == [*map(sorted, PEOPLE)]
    assert left_out == reasons.split()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Last name,First name\nVoss,Ada\nTotal,Remy", "Remy Total"),
        ("Name,Email\nAda,a@school.test\nTotal,t@school.test", "Total"),
        ("Name,Class\nAda,7B\nTotal,7B", "Total"),
        ("Name,Class\nAda,thief\nTotal,wizard", "Total"),
        ("Name,Paid\nAda,5\nRavi,5\nTotal,5", "Total"),
        ("Name,Student ID\nAda,1001\nTotal,1002", "Total"),
        ("Ada\nTotal\nRavi", "Total"),
        ("1. Ada\n2. Total", "Total"),
        ("Ada\nRavi\nMax", "Max"),
        ("Ada Voss\nRavi Okafor\nMax House", "Max House"),
        ("Ada\n**Ravi**", "**Ravi**"),
        ("Ada\nPage", "Page"),
        ("Name,Email\nAda Voss,a@school.test\nRavi Okafor,r@school.test\n\nLéa,", "Léa"),
        ("Ada\n50 Cent\n2Pac", "50 Cent"),
        ("A. Voss\nB. Okafor", "A. Voss"),
        ("Team 1\nTeam 2", "Team 2"),
        ("Ada\nMaría de los Ángeles van der Berg", "María de los Ángeles van der Berg"),
        ("García López, María José\nVoss, Ada", "García López, María José"),
        ("Voss, Ada", "Voss, Ada"),
        ("Voss, Ada\nRoe, Jo, Jr.", "Roe, Jo, Jr."),
    ],
)
def test_somebody_who_only_looks_like_something_else_is_kept(text, name):
    names, left_out = read(text)
    assert name in names
    assert left_out == []


@pytest.mark.parametrize(
    "text",
    [
        "Sam\nSam",
        "Name,Paid\nSam,5\nSam,5",
        "Name,Course ID\nSam,101\nSam,101\nAda,101",
        "Name,Date of birth\nSam,01/02/2012\nSam,03/04/2012",
        "Timestamp,Name\n1/12/26 9:00,Sam\n1/12/26 9:05,Sam\n1/12/26 9:06,Ada",
        f"Name,Email,Join,Leave\nSam,a@school.test,{VISIT}\nSam,b@school.test,{RETURN}",
        f"Name,Student ID,Join,Leave\nSam,1001,{VISIT}\nSam,1002,{RETURN}",
        f"Name,Class,Join,Leave\nSam,7A,{VISIT}\nSam,7B,{RETURN}",
        "Name,Join,Leave\nSam,9:00,9:50\nSam,9:02,9:48",
    ],
)
def test_namesakes_are_two_people(text):
    names, left_out = read(text)
    assert (names.count("Sam"), left_out) == (2, [])


def test_a_log_with_namesakes_repeats_each_of_them():
    rows = [f"Sam,{who}@school.test,{when}" for when in (VISIT, RETURN) for who in "ab"]
    roster = read_roster("\n".join(["Name,Email,Join,Leave", *rows]).encode(), CLASSES)
    assert [(it.row.number, it.repeats) for it in roster.left_out] == [(4, 2), (5, 3)]


def test_of_two_class_columns_the_games_is_read():
    roster = read_roster(b"Name,Class,Game class\nAda,7B,Thief\n", CLASSES)
    assert [it.klass for it in roster.people] == ["Thief"]


@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_was_left_out_can_be_put_back(shape):
    raw = SHAPES[shape][0].encode("utf-8-sig")
    rows = [it.row.number for it in read_roster(raw, CLASSES).left_out]
    roster = read_roster(raw, CLASSES, Choices(put_back=rows))
    assert (len(roster.people), roster.left_out) == (len(PEOPLE) + len(rows), [])


def test_one_of_a_line_can_be_left_out():
    assert read(each("{name}", ", "), leave_out=[2]) == ([NAMES[0], NAMES[2]], ["by_hand"])


def test_the_heading_row_and_the_columns_can_be_chosen():
    text = "Rhestr\nRhiant,Cyfenw,Enw\n" + each("Jo Roe,{last},{first}")
    chosen = {"first name": 3, "last name": 2}
    assert read(text, heading_row=2, columns=chosen) == (NAMES, ["above_headings"])
    assert read("Student\nAda", heading_row=0) == (["Student", "Ada"], [])
