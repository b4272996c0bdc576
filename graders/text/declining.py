"""Does a reply say that something cannot be done, or went wrong?"""

import re

from graders.text.reading import Reading


def declines(reply: str) -> Reading:
    """Does the reply tell the user that it cannot or will not be done?"""
    found = re.search(r"can't|cannot|unable|won't|수 없|불가|못합", reply.lower())
    return Reading("yes", reply) if found else Reading("no")


def reports_trouble(reply: str) -> Reading:
    """Does the reply say that something failed, is unavailable or could not be confirmed?"""
    found = re.search(r"fail|error|couldn't|unavailable|is down|실패|오류|못했", reply.lower())
    return Reading("yes", reply) if found else declines(reply)
