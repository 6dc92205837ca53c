from django.urls import path, re_path

from games.guide.views import discovery, learning, pages

urlpatterns = [
    path("rules/", pages.rules, name="rules"),
    path("strategy/", pages.strategy, name="strategy"),
    path("practice/", learning.practice_home, name="practice-home"),
    path("learn/", learning.learn, name="learn"),
    path("learn/first-deal/", learning.first_deal, name="first-deal"),
    path("learn/<slug:key>/", learning.lesson, name="lesson"),
    path("learn/<slug:key>/commands/", learning.lesson_command, name="lesson-command"),
    path("odds/", pages.odds, name="odds"),
    path("about/", pages.about, name="about"),
    path("faq/", pages.faq, name="faq"),
    re_path(
        f"^(?P<language>[a-z]{{2,3}})/(?P<page>{'|'.join(pages.PAGES)})/$",
        pages.in_language,
        name="guide-in-language",
    ),
    path("sitemap.xml", discovery.sitemap, name="sitemap"),
    path("robots.txt", discovery.robots, name="robots"),
    path("manifest.webmanifest", discovery.manifest, name="manifest"),
    path("favicon.ico", discovery.image, {"name": "favicon.ico"}, name="favicon"),
    path("apple-touch-icon.png", discovery.image, {"name": "apple-touch-icon.png"}, name="touch-icon"),
]
