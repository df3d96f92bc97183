"""What the launcher tells a learner about their lessons."""

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..support.language import Message

# At a start
FOLDER = Message("Your lessons are in {folder}")
COPIED = Message("{name}: copied.")
NAME_TAKEN = Message(
    "{name} is not the same as the course's. To get the course's too, rename yours."
)
FRESH = Message("{lesson}: yours is kept. A blank copy is beside it: {name}")
OUTDATED = Message(
    "The course has changed since you got your lessons. To get the new ones, with your answers "
    "in them, run this command again with --upgrade."
)
OTHER_LANGUAGE = Message(
    "Some of your lessons are in another language. To get them in this one, with your answers "
    "in them, run this command again with --upgrade."
)
ALSO_IN = Message(
    "The course is also in {name}. To use it, run this command again with --language {code}"
)
LOST_CODE = Message(
    "{name} has lost one of the lesson's code cells. To get it back, and keep your answers, "
    "run this command again with --upgrade."
)
LATE_WORK = Message(
    "The old copy {path} has work that no upgrade has carried. To add it to your lessons, run "
    "this command again with --upgrade. If you do not want it, move the old copy away."
)
UNREADABLE = Message("{name} cannot be read: {cause}.")
DAMAGED = Message(
    "{name} is damaged, and is kept as it is. It has no checkpoint. Move it out of this folder. "
    "If it is one of the course's lessons, the next start gives you a blank one."
)
DAMAGED_WITH_BACKUP = Message(
    "{name} is damaged, and is kept as it is. Its checkpoint, {backup}, was saved on "
    "{date} at {time}. A copy of that is beside it: {copy}. To go on from there, move "
    "the damaged file away, and rename that copy to {name}."
)

# At an upgrade
STILL_RUNNING = Message(
    "The course is running, and may hold answers that are not saved yet. Save your work, press "
    "Ctrl-C in the window that started it, and run this command again."
)
NOT_UPGRADED = Message("Nothing was upgraded. Deal with those files, and run this command again.")
UP_TO_DATE = Message("There is nothing to upgrade.")
UPGRADED = Message(
    "Upgraded. The new lessons, with the work that you had saved, are in {new}\n"
    "Your old lessons and files are unchanged, in {old}\n"
    "If an old lesson is still open, save it and close it, and run this command again to carry "
    "the rest of its work."
)
FILES_COPIED = Message(
    "These were copied to the new folder too. From now on, edit them there: {names}"
)
FOLDERS_LEFT = Message("These folders were not copied. If you need one, copy it yourself: {names}")
NOT_COPIED = Message("{path} cannot be read, so it was not copied: {cause}.")
PATH_IN_FILE = Message(
    "{name} is now one folder deeper. If {path} in it is a path, make it ../{path}"
)

# In an upgraded lesson
BOTH_CHANGED = Message(
    "*The cell above has changed in the course. Here is your earlier version of it.*"
)
REMOVED = Message(
    "*The lesson no longer has the next part. It is kept here because you worked on it.*"
)
MOVED = Message(
    "*The next part has moved to [{name}]({name}). "
    "Your version is kept here because you worked on it.*"
)
TYPED_ELSEWHERE = Message(
    "*The cell above used to be in [{name}]({name}), where you typed this:*\n\n````\n{text}\n````"
)
TYPED_IN_BOTH = Message(
    "*You also changed the cell above in an old copy of this lesson. To use that version, copy "
    "it from here:*\n\n````\n{text}\n````"
)
OLD_NAME_LINE = Message(
    "*Your name now goes in the cell above. Your old line was:*\n\n````\n{text}\n````"
)
PATH_IN_CELL = Message(
    "*This lesson is now one folder deeper. If `{path}` in the cell above is a path, change it to "
    "`../{path}`. Then you can delete this note.*"
)


def note(message: str, **fields: str) -> NotebookNode:
    return new_markdown_cell(message.format(**fields))
