from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.guide import figures
from games.guide.lessons import load_lessons

register = template.Library()
register.filter(figures.percent)
register.filter(figures.frequency)


@register.simple_block_tag
def question(content: SafeString, asked: str) -> SafeString:
    return format_html('<details class="fold"><summary>{}</summary><p>{}</p></details>', asked, content)


@register.filter
def lesson_title(key: str) -> str:
    return next(lesson.title for lesson in load_lessons() if lesson.key == key)
