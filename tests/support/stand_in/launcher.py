"""`shoritsu run`, with discord.py pointed at the stand-in whose URL is the first argument.

Any further argument is a Python file to run first, which may adjust the process or replace it.
"""

import sys

if __name__ == "__main__":  # worker processes import this file too
    import runpy

    import discord.gateway
    import discord.http
    import yarl

    from bot.cli import main

    url, *scripts = sys.argv[1:]
    discord.http.Route.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
    for script in scripts:
        runpy.run_path(script)
    sys.argv[1:] = ["run"]
    sys.exit(main())
