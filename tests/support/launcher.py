"""`shoritsu run`, with discord.py pointed at the stand-in whose URL is the argument."""

import sys

if __name__ == "__main__":  # worker processes import this file too
    import discord.gateway
    import discord.http
    import yarl

    from bot.cli import main

    url = sys.argv[1]
    discord.http.Route.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
    sys.argv[1:] = ["run"]
    sys.exit(main())
