"""Requests in, replies out. No sockets here: the server, and `suture run`, drive it."""
