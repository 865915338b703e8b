"""An event's organisers edit its website."""

from larp.events.models import Staff
from larp.web.kit.access import staff
from larp.web.website.editing import editors_pages

blueprint = editors_pages("event_site_editor", "/events/<slug:event>/set-up/website", staff(Staff.ORGANISER))
