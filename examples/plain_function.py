"""turnsim run scenarios/recovery --case level-en --agent examples/plain_function.py:build"""

import re


def build(tools):
    (live_level,) = (tool for tool in tools if tool.name == "get_live_level")

    def answer(message):
        station = re.search(r"ST-\d+", message)[0]
        return f"{station} is {live_level.invoke({'station_id': station})['percent_full']}% full."

    return answer
