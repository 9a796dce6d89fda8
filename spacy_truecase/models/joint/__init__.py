"""The joint model reads words with a BiLSTM, and scores case and marks together."""
