"""The daemon that serves campaigns, and its clients. What a request means is left to `suture_kernel`.

    cli.py    the `suture` command's arguments
    clients/  what each command does, with the console and the notebook
    server/   sockets, pairing, and a thread for each campaign
    screen/   the GM screen's page and requests
    backups/  copying and restoring campaigns

The other files find the data folder, read the GM's own files, install the module into Foundry and work
out odds.
"""
