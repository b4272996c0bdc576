"""Which files make up BFCL, where they come from, and which cases make up the course subset."""

from simulator.public.downloads import DataFile

SOURCE = "Berkeley Function Calling Leaderboard v3, by the Gorilla team at UC Berkeley"
REVISION = "61fc0608cfd831fcfbbaa676ebdfef0ed963eeda"
LIVE_REVISION = "c15b2a151662cac9839c96d7dfb1493b5329c975"  # the live files are pinned in the project's Git repository
ADDRESS = f"https://huggingface.co/datasets/gorilla-llm/Berkeley-Function-Calling-Leaderboard/resolve/{REVISION}"
LIVE_ADDRESS = (
    f"https://raw.githubusercontent.com/ShishirPatil/gorilla/{LIVE_REVISION}"
    "/berkeley-function-call-leaderboard/bfcl_eval/data"
)

# Category -> bytes, rows, SHA-256
_QUESTIONS = {
    "simple": (280_474, 400, "fbc37b2ad252bf9af985582e0e07b456173fe627d957491472ea9cef5fb83158"),
    "multiple": (316_583, 200, "aef168155ebd74b7ac2401198b201343bc7d16d7a3d7e0d4e6d8ee82c6969b2a"),
    "parallel": (172_094, 200, "fad375d68295776efb63e5aa331dd884f8635e7bb50e05908113c74f14281c3c"),
    "parallel_multiple": (347_080, 200, "8863ea8433239f55c5f016154cf0830853c89f693c6ea270396a2fa121960579"),
    "irrelevance": (160_114, 240, "975f51c51f688649fd190078efd87081241e0a326f9114a2ea3c1ca2440d8690"),
    "live_simple": (260_127, 258, "10e5cedb6dc73cd16bc430755643c658d6032a69363dfc41a22a84988eaa312a"),
    "live_multiple": (3_891_343, 1053, "791d1faaf5ba5579196cd45a5fb37fa096d88848d6077f33cb6e2d22ebf58206"),
    "live_parallel": (15_649, 16, "6c26e9fdc3350cf596e6d1ea9c179cbff834761bccf562f4141ed29a839ca421"),
    "live_parallel_multiple": (82_332, 24, "21d4b9319c1faac431e22757b367ea28917fe467364c3a4b17f16ec06d4f6e79"),
    "live_irrelevance": (2_202_715, 882, "0d259e1c3ab6ba06c2a51911e2f49ecaa2eac3723a4a14f183a7687955e61338"),
    "live_relevance": (54_134, 18, "294ef3f21909e6f84c735faf688f5cbd72226ad012b7ea53c1e177c40cbbf053"),
}
_ANSWERS = {
    "simple": (60_809, 400, "2911a2bc00df82c4f999ffa64fedb0164cb88e96212ffa5972087eb91fd496ee"),
    "multiple": (32_254, 200, "244e00ce9395df948bcafc7bee64e8f9c87ef70887587d83cae45b13699f3047"),
    "parallel": (65_905, 200, "3af54bf04e5b7640b03a9b6a82440f52474feb24b398f94435fd2b155c7727de"),
    "parallel_multiple": (74_601, 200, "df4d2c16238c1465dc04697c273cf3ab4a450075fcd274e3dc86ad5bf0049b75"),
    "live_simple": (46_971, 258, "4a1988780cdd8a723967587614cb84a9f53aa5d6fd37f83c78a0dd7acc2f3d15"),
    "live_multiple": (199_668, 1053, "97e90d59c5bd76c55a2920ce93e5566e9046307d3f558578f085f9d3a56c3084"),
    "live_parallel": (4_974, 16, "5e3d26c9103dd25912003d3c5f681f30efc6fd2b5f8ba474450f2df21fdf6fcb"),
    "live_parallel_multiple": (7_420, 24, "f5b5f360556c5feb51db46fb9f56ee4b304f4b45b161599bbb14161c98a2873f"),
}
CATEGORIES = tuple(_QUESTIONS)

SUBSET = {
    "simple": [f"simple_{n}" for n in (149, 170, 181, 221, 242, 257, 302, 309, 367, 399)],
    "multiple": [f"multiple_{n}" for n in (123, 134, 14, 16, 170, 178, 20, 24, 53, 69)],
    "irrelevance": [f"irrelevance_{n}" for n in (134, 16, 170, 178, 20, 203, 32, 68, 86, 87)],
}
SMOKE = {category: ids[:1] for category, ids in SUBSET.items()}


def files_of(category: str) -> list[DataFile]:
    """Its questions, then its answers if it has any."""
    address, revision = (LIVE_ADDRESS, LIVE_REVISION) if category.startswith("live_") else (ADDRESS, REVISION)
    paths = {f"BFCL_v3_{category}.json": _QUESTIONS, f"possible_answer/BFCL_v3_{category}.json": _ANSWERS}
    return [
        DataFile(path, f"{address}/{path}", revision, *table[category])
        for path, table in paths.items()
        if category in table
    ]


def course_applies(category: str) -> bool:
    """The course grader knows only of one right call, or none."""
    return "parallel" not in category and category != "live_relevance"
