"""A character's portrait. Only pixels are kept: the upload is drawn again, without its place, time or camera."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from PIL import ImageOps

from larp.accounts.models import Account, Actor
from larp.characters.access import may_write, plays, require_builder
from larp.characters.models import Character
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole
from larp.foundation.i18n import _
from larp.foundation.pictures import encode, flatten, read_picture
from larp.foundation.settings import settings

SIDE = 640


def portrait_path(character: Character) -> Path | None:
    """Return the path of the square JPEG to show: the present player's upload, else the staff's, else None."""
    return next((path for path in (_path(character, character.player_id), _path(character)) if path.exists()), None)


def save(actor: Actor, character: Character, upload: bytes) -> None:
    require_builder(actor, character)
    portrait = _redrawn(upload)
    write_whole(_path(character, actor.id if plays(actor, character) else None), portrait)
    if character.player_id and not plays(actor, character):
        _path(character, character.player_id).unlink(missing_ok=True)


def remove(actor: Actor, character: Character) -> None:
    """Remove the portrait that is shown."""
    require_builder(actor, character)
    if path := portrait_path(character):
        if path == _path(character) and character.written and not may_write(actor, character):
            raise Refused(_("This portrait came with the role. Upload your own to replace it."))
        path.unlink(missing_ok=True)


def portraits_by(account: Account) -> list[Path]:
    """Those that they uploaded, also for characters that are no longer theirs."""
    return sorted(_folder().glob(f"*/*-{account.id}.jpg"))


def forget(account: Account, characters: Iterable[Character]) -> None:
    """Delete an account's uploaded portraits, and the staff's for characters that were made for it."""
    for path in (*portraits_by(account), *(_path(each) for each in characters if not each.written)):
        path.unlink(missing_ok=True)


def forget_campaign(campaign_id: int) -> None:
    shutil.rmtree(_folder() / str(campaign_id), ignore_errors=True)


def _folder() -> Path:
    return settings().data_dir / "portraits"


def _path(character: Character, player_id: int | None = None) -> Path:
    # It may be a player's own face, so a recast must not pass it on with the role.
    return _folder() / str(character.campaign_id) / f"{character.id}-{player_id or 'staff'}.jpg"


def _redrawn(upload: bytes) -> bytes:
    # Faces are usually above the middle.
    square = ImageOps.fit(read_picture(upload, SIDE), (SIDE, SIDE), centering=(0.5, 0.3))
    return encode(flatten(square), "JPEG", quality=85)
