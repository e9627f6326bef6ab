correct: []
wrong: []
