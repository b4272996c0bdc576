from tests.core.worlds import OK, case, shop
from tests.stubs import call


def test_a_stray_letter_is_not_offered_as_the_nearest_value(turnsim):
    one = case(call("stock", item="ST-99"), OK, user="What's left of SX-204?")
    result = turnsim.play(shop(one, tools={"stock": {"grounded": ["item"]}})).result
    assert 'the nearest value it had seen is "SX-204"' in result.reason
