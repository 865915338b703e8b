"""The screens on which an event's website and the club's are both edited."""

from apiflask import APIBlueprint
from flask import request

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.web.kit.access import AccessRule
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.website.forms import USUAL_PAGES, CoverForm, PageForm, PictureForm, WebsiteForm
from larp.web.website.site import Site
from larp.website import pictures
from larp.website.models import Focus
from larp.website.pages import all_pages, get_page, move_page, remove_page, save_page
from larp.website.pictures import Place
from larp.website.websites import save_website

BOTH = ["GET", "POST"]
upload_limit = limiter.shared_limit(
    "30/minute", "public pictures", key_func=lambda: str(me().id), exempt_when=lambda: not any(request.files.values())
)


def editors_pages(name: str, url_prefix: str, editors: AccessRule) -> APIBlueprint:
    """Return the blueprint. With no event in the prefix, it is the club's."""
    blueprint = pages(name, url_prefix)

    @blueprint.route("", methods=BOTH)
    @editors
    def edit(event: Event | None = None) -> Response:
        return _edit_website(Site.of(event))

    @blueprint.route("/<any(cover, logo):picture_place>", methods=BOTH)
    @editors
    @upload_limit
    def place(picture_place: str, event: Event | None = None) -> Response:
        return _place_picture(Site.of(event), Place(picture_place))

    @blueprint.post("/pictures/<picture_key>/remove")
    @editors
    def remove_picture(picture_key: str, event: Event | None = None) -> Response:
        pictures.remove_picture(me(), event, picture_key)
        return done(_("The picture is removed."), ".edit", event=event)

    @blueprint.route("/new-page", methods=BOTH)
    @editors
    @upload_limit
    def add_page(event: Event | None = None) -> Response:
        return _write_page(Site.of(event), None)

    @blueprint.route("/pages/<page_slug>", methods=BOTH)
    @editors
    @upload_limit
    def edit_page(page_slug: str, event: Event | None = None) -> Response:
        return _write_page(Site.of(event), page_slug)

    @blueprint.post("/pages/<page_slug>/move")
    @editors
    def move(page_slug: str, event: Event | None = None) -> Response:
        move_page(me(), event, page_slug, up=request.form.get("to") == "up")
        return done(None, ".edit", event=event, _anchor="pages")

    @blueprint.post("/pages/<page_slug>/remove")
    @editors
    def remove(page_slug: str, event: Event | None = None) -> Response:
        remove_page(me(), event, page_slug)
        return done(_("The page is removed."), ".edit", event=event)

    return blueprint


def _edit_website(site: Site) -> Response:
    form = WebsiteForm.of(site)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            save_website(me(), site.event, form.details(site))
            return done(_("Saved."), ".edit", event=site.event)
    return page("website/edit.html", site=site, form=form, pages=all_pages(site.website), usual_pages=USUAL_PAGES)


def _place_picture(site: Site, place: Place) -> Response:
    present = site.cover if place is Place.COVER else site.logo
    stored = {"description": present.description if present else "", "focus": site.website.focus}
    form = (CoverForm if place is Place.COVER else PictureForm)(data=stored)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            focus = form.data.get("focus", Focus.MIDDLE)
            pictures.place_picture(me(), site.event, place, form.upload(), form.description.data, focus)
            return done(_("The picture is saved."), ".edit", event=site.event)
    return page("website/edit_picture.html", site=site, form=form, place=place, present=present)


def _write_page(site: Site, slug: str | None) -> Response:
    stored = get_page(me(), site.event, slug) if slug else None
    title, prompt = USUAL_PAGES.get(request.args.get("kind", ""), ("", ""))
    form = PageForm(obj=stored)
    if request.method == "GET" and title and not stored:
        form.title.data = str(title)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            text, said = form.text.data, _("Saved.")
            if (upload := form.upload()) is not None:
                added = pictures.add_illustration(me(), site.event, upload, form.description.data)
                text = f"{text}\n\n{added.line}".strip()
                said = _("Saved. The picture is at the end of the text: move its line to where you want it.")
            saved = save_page(me(), site.event, slug, title=form.title.data, text=text, published=form.published.data)
            return done(said, ".edit_page", event=site.event, page_slug=saved.slug)
    return page("website/edit_page.html", site=site, form=form, stored=stored, prompt=prompt)
