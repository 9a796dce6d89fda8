from spacy_truecase import restore_transcript, restore_words


def test_times_keep_a_models_biases(script):
    script(doubt={"wow": {",": 30, "!": 10}}).bias = {"!": 5.0}
    words = ["wow", "that", "is", "amazing"]
    timed = [{"word": word, "start": i / 3, "end": (i + 1) / 3} for i, word in enumerate(words)]
    found = restore_transcript(timed, marks=",.?!").words
    assert [word.text for word in found[:2]] == restore_words(words, marks=",.?!")[:2]
    assert found[0].text == "Wow!"


def test_no_sentence_runs_across_a_long_silence(script):
    timed = [
        {"word": w, "start": t, "end": t + 0.3} for w, t in (("so", 0), ("we", 20), ("go", 20.3))
    ]
    assert restore_transcript(timed).text == "So. We go."
