"""What the launcher tells a learner about their lessons."""

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

# At a start
FOLDER = "Your lessons are in {folder}"
COPIED = "  {name}: copied."
NAME_TAKEN = "  {name} is not the same as the course's. To get the course's too, rename yours."
FRESH = "  {lesson}: yours is kept. A blank copy is beside it: {name}"
OUTDATED = (
    "The course has changed since you got your lessons. To get the new ones, with your answers "
    "in them, run this command again with --upgrade."
)
LOST_CODE = (
    "  {name} has lost one of the lesson's code cells. To get it back, and keep your answers, "
    "run this command again with --upgrade."
)
LATE_WORK = (
    "  The old copy {path} has work that no upgrade has carried. To add it to your lessons, run "
    "this command again with --upgrade. If you do not want it, move the old copy away."
)
UNREADABLE = "  {name} cannot be read: {cause}."
DAMAGED = (
    "  {name} is damaged, and is kept as it is. It has no checkpoint. Move it out of this folder. "
    "If it is one of the course's lessons, the next start gives you a blank one."
)
DAMAGED_WITH_BACKUP = (
    "  {name} is damaged, and is kept as it is. Its checkpoint, {backup}, was saved on "
    "{saved:%Y-%m-%d at %H:%M}. A copy of that is beside it: {copy}. To go on from there, move "
    "the damaged file away, and rename that copy to {name}."
)

# At an upgrade
STILL_RUNNING = (
    "The course is running, and may hold answers that are not saved yet. Save your work, press "
    "Ctrl-C in the window that started it, and run this command again."
)
NOT_UPGRADED = "Nothing was upgraded. Deal with those files, and run this command again."
UP_TO_DATE = "There is nothing to upgrade."
UPGRADED = (
    "Upgraded. The new lessons, with the work that you had saved, are in {new}\n"
    "Your old lessons and files are unchanged, in {old}\n"
    "If an old lesson is still open, save it and close it, and run this command again to carry "
    "the rest of its work."
)
FILES_COPIED = "These were copied to the new folder too. From now on, edit them there: {names}"
FOLDERS_LEFT = "These folders were not copied. If you need one, copy it yourself: {names}"
NOT_COPIED = "  {path} cannot be read, so it was not copied: {cause}."
PATH_IN_FILE = "  {name} is now one folder deeper. If {path} in it is a path, make it ../{path}"

# In an upgraded lesson
BOTH_CHANGED = "*The cell above has changed in the course. Here is your earlier version of it.*"
REMOVED = "*The lesson no longer has the next part. It is kept here because you worked on it.*"
MOVED = (
    "*The next part has moved to [{name}]({name}). "
    "Your version is kept here because you worked on it.*"
)
TYPED_ELSEWHERE = (
    "*The cell above used to be in [{name}]({name}), where you typed this:*\n\n````\n{text}\n````"
)
TYPED_IN_BOTH = (
    "*You also changed the cell above in an old copy of this lesson. To use that version, copy "
    "it from here:*\n\n````\n{text}\n````"
)
OLD_NAME_LINE = "*Your name now goes in the cell above. Your old line was:*\n\n````\n{text}\n````"
PATH_IN_CELL = (
    "*This lesson is now one folder deeper. If `{path}` in the cell above is a path, change it to "
    "`../{path}`. Then you can delete this note.*"
)


def note(message: str, **fields: str) -> NotebookNode:
    return new_markdown_cell(message.format(**fields))
