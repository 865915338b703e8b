"""The site's owners edit the club's website."""

from larp.web.kit.access import site_owners
from larp.web.website.editing import editors_pages

blueprint = editors_pages("club_site_editor", "/site/website", site_owners)
