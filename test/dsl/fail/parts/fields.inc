int good = 1;
int bad = "text";
