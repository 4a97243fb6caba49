"""The daemon: all that a campaign needs and the kernel may not have, which is sockets, threads and processes.

daemon.py          starts and stops the rest
listener.py        the address that it listens on, and TLS
access.py          tokens and pairing
traffic.py         limits on crowding, haste and clients that stop reading
connection.py      one websocket, which drives one `suture_kernel.session.Session`
open_campaigns.py  each campaign's thread and members
guarded_kernel.py  the watch on a campaign's files, and their rescue
house_file.py      watching and editing the house-rule file
odds_worker.py     having odds worked out in another process
gil_tuning.py      sharing the interpreter fairly between the threads
"""
