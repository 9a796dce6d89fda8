import pytest

from spacy_truecase import restore, restore_many

NAMES = """Mary O'Neil-McKay|Anna van der Berg|Maria de la Cruz|Van Morrison|Angus MacTavish
|Tom Macy|J.R.R. Tolkien|Robert E Lee|John Smith III|John A Smith Jr.|Ann Lee, PhD|Smith, Al
|Acme Holdings LLC|Müller GmbH|Smith & Co|Bank of America|IBM|12 Elm Ct|221B Baker Street
|123 NW 5th Ave, Apt 4B, Portland, OR 97201|10 Downing St, London SW1A 2AA|Denver, CO
|PO Box 12, Toronto ON M5V 2T6|77 Mill Rd|20 US Hwy 9|TX|Salem OR|PSC 3 Box 9 APO AP 96266
|State of Iowa v. Macy|Nguyen Van Long|Le Van Do|Ho and Sons|Tara Singh, MSc
|Rossi Macchine S.p.A."""


@pytest.mark.parametrize("name", NAMES.replace("\n", "").split("|"))
def test_names(script, name):
    assert list(restore_many([name.upper(), name.lower()], style="name")) == [name, name]


@pytest.mark.parametrize(
    ("lang", "name"),
    [("fr", "Quai de l'Horloge"), ("fr", "Aix-les-Bains"), ("pt", "Rua Costa e Silva")],
)
def test_small_words_in_the_names_of_other_languages(script, lang, name):
    assert restore(name.upper(), style="name", lang=lang) == name
