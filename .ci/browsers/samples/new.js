AbortSignal.timeout(1000);
document.body.showPopover();
document.forms[0].requestSubmit();
/(?<=a)b/.test("ab");
[...document.links].toSorted();
Object.groupBy([], String);
URL.canParse("/");
