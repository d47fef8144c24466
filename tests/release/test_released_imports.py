"""Files that the release imported are known, though they are now read into other words.

`ff74e82/imported.jsonl` is the release's export after it imported `FILES`.
"""

import io

from tests.release.answers import FIXTURES
from zenbrain_core import MemoryCoordinator

FILES = {
    "Ann Lee.md": "- Allergic to nuts\n- Birthday is 3 May\n",
    "notes.md": "# API\nThe port is 80\n\nOwner:\n- Ann\n- Bo\n# Web\nThe port is 81\n",
    "CLAUDE.md": "# Style\nprinciples:\n- Use tabs\n- Use spaces\n",
    "contacts.csv": "Name,Company,Role\nCy Day,Acme,Chef\nDi Fox,Initech,\n",
    "call.txt": "Ann: Shall we start?\nProduct Owner: Yes. I'll send the plan by Friday.\n"
    "Bo: Thanks, we need it.\nAnn: Good.\nBo: Okay.\n",
    "captions.txt": "[Ann Lee] 10:00:10\nSales rose.\n\n[Ann Lee] 10:00:14\nCosts fell.\n\n"
    "[Ann Lee] 10:00:19\nThat is all.\n\n[Bo Ray] 10:00:25\nGood news.\n",
}


def test_importing_them_again_doubles_nothing():
    with MemoryCoordinator() as brain:
        brain.restore(FIXTURES / "imported.jsonl")
        for name, content in FILES.items():
            report = brain.import_file(io.BytesIO(content.encode()), name=name)
            assert report.added == 0 or name == "call.txt", name
        assert len(brain.meetings()) == 1
        assert [task.owner for task in brain.tasks()] == ["Product Owner"]
