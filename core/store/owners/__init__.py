"""Users and servers, the records that they own, and each record's link to a game site."""
