"""Tables of text in and out: what people bring from a spreadsheet, and take to one."""
