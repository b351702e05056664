"""The hub on Windows, and its pages in other browsers. `.ci/slow` installs them and runs these."""
