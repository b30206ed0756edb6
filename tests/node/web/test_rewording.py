"""A phone has no command line."""

from engines.sentences import Sentence
from node.web.rewording import for_a_page
from tests.test_sentences import calls

COMMANDS = {"drop", "keep", "watch"}  # arguments that hold a line to type
ASKED_IN_A_DIALOG = "alert.request"


def alerts():
    for _, call in calls():
        code, *forms = (getattr(part, "value", "") for part in call.args)
        if str(code).startswith("alert.") and code != ASKED_IN_A_DIALOG:
            places = [keyword.arg for keyword in call.keywords]
            yield Sentence(code, *forms, **{p: "`x`" if p in COMMANDS else "Ann" for p in places})


def test_no_alert_on_a_page_names_a_command_and_the_others_are_left_alone():
    with_commands = [alert for alert in alerts() if "`" in alert]
    assert with_commands
    assert [alert.code for alert in with_commands if "`" in for_a_page(alert)] == []
    assert all(for_a_page(alert) is alert for alert in alerts() if "`" not in alert)


def test_chat_that_quotes_an_alert_is_left_alone():
    quoted = str(next(alert for alert in alerts() if "`" in alert))
    assert for_a_page(quoted) == quoted
