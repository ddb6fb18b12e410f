include "nowhere.td"
include "parts/cycle.inc"
def FollowsFromThat : Missing;
