"""The narrow questions that the judge puts to a chat model."""

from storybible.llm.questions import Choice, Line

PROMPT_VERSION = 4

# A model that does not know whom "she" means may borrow one of these.
EXAMPLE_NAMES = ("Edda", "Rolf", "Ivo", "Tam", "Joss", "Mab", "Bea", "Hob", "Cray", "Dunn", "Quill")
AS_KIN = " (ask how they are related)"

QUESTION = Line(
    instruction="Each line is from a story. Write the short question that has the given answer. Say who or what it "
    "is about.",
    wording="{}\nAnswer: {}",
    examples={
        f"{line}\nAnswer: {answer}": question
        for line, answer, question in (
            ("She [Edda] pushed back her copper curls and laughed.", "copper", "What colour is Edda's hair?"),
            ("In all his [Rolf] forty years he had never seen the sea.", "forty", "How old is Rolf?"),
            (
                "Edda waved to her [Edda] son Ivo, who was mending a net.",
                f"son{AS_KIN}",
                "How is Ivo related to Edda?",
            ),
            (
                "Tam had come into the world in Cray, and never let anyone forget it.",
                "Cray",
                "Where was Tam born?",
            ),
            (
                "All six sails of the mill were turning when they came over the hill.",
                "six",
                "How many sails has the mill?",
            ),
            ("He [Joss] stooped under the lintel, as so tall a man must.", "tall", "How tall is Joss?"),
            ("Her eyes were grey, and she was a thin little thing.", "grey", "What colour are her eyes?"),
            (
                "It was ten miles from Dunn to the ferry, and Mab walked them.",
                "ten",
                "How far is Dunn from the ferry?",
            ),
            (
                "I [Bea] wish you could see my brother's house at Quill, said Bea.",
                "Quill",
                "Where does Bea's brother live?",
            ),
            (
                "Hob's father had built the barn.",
                f"father{AS_KIN}",
                "How is the builder of the barn related to Hob?",
            ),
            (
                "It had rained at Hob's wedding, on the third of March.",
                "third of March",
                "When was Hob's wedding?",
            ),
            ("I was nine last spring, and I'm big for my age.", "nine", "How old am I?"),
        )
    },
    max_tokens=24,
)
SAME = Choice(
    instruction="Do A and B ask the very same thing, about the same person or thing, at the same time of life? "
    "Answer yes or no.",
    wording="A: {}\nB: {}",
    examples={
        f"A: {one}\nB: {other}": answer
        for one, other, answer in (
            ("How old is Rolf?", "What is Rolf Penny's age?", "yes"),
            ("How old is Rolf?", "How old was Rolf when he went to sea?", "no"),
            ("What colour is Edda's hair?", "What colour is Edda's dress?", "no"),
            ("Where was Tam born?", "Where did Tam come into the world?", "yes"),
            ("What colour is the door?", "What colour is the door of the inn?", "no"),
            ("How many sails has the mill?", "How many sails of the mill were turning?", "yes"),
            ("Where does Mab live?", "Where did Mab live as a girl?", "no"),
            ("What colour are Bea's curls?", "What colour is Bea's hair?", "yes"),
            ("How is Ivo related to Edda?", "How is Ivo related to Hob?", "no"),
            ("How is Ivo related to Edda?", "What is Edda to Ivo?", "yes"),
            ("How old is Wat?", "How old is Wat's daughter?", "no"),
            ("How far is Dunn from the ferry?", "How many miles did Mab walk from Dunn to the ferry?", "yes"),
        )
    },
)
FIXED = Choice(
    instruction="Each line is a question about a story. Say fixed if it has one answer all through the story, and "
    "passing if its answer changes from scene to scene. Answer with one word.",
    examples={
        "Where was Tam born?": "fixed",
        "Where is Rolf going?": "passing",
        "How is Ivo related to Edda?": "fixed",
        "What colour is Bea's dress?": "passing",
        "What colour are Hob's eyes?": "fixed",
        "What time is it?": "passing",
        "How many sails has the mill?": "fixed",
        "What colour is the sky?": "passing",
        "How old is Wat?": "fixed",
        "How long did Mab wait?": "passing",
        "Where does Joss live?": "fixed",
        "What colour is Cato's face?": "passing",
        "When was Hob's wedding?": "fixed",
        "What day is it?": "passing",
    },
    options=("fixed", "passing"),
)
ANSWERS = Choice(
    instruction="Read the passage. Say yes only if it really gives that answer to that question, about that very "
    "person or thing. Answer yes or no.",
    wording="Passage: {}\nQuestion: {}\nAnswer: {}",
    examples={
        f"Passage: {line}\nQuestion: {question}\nAnswer: {answer}": verdict
        for line, question, answer, verdict in (
            ("She [Edda] pushed back her copper curls.", "What colour is Edda's hair?", "copper", "yes"),
            ("Rolf's daughter was six that spring.", "How old is Rolf?", "six", "no"),
            ("At twelve he [Rolf] had run away to sea.", "How old is Rolf?", "twelve", "no"),
            ("Tam came into the world in Cray.", "Where was Tam born?", "Cray", "yes"),
            ("I [Bea] wish I had black hair.", "What colour is Bea's hair?", "black", "no"),
            ("Edda waved to her [Edda] son Ivo.", "How is Ivo related to Edda?", "son", "yes"),
            ("Mab went to the fair at Dunn.", "Where does Mab live?", "Dunn", "no"),
            ("Edda told Ivo about her [Edda] mother.", "How is Ivo related to Edda?", "mother", "no"),
            (
                "All six sails were turning as they neared the mill.",
                "How many sails has the mill?",
                "six",
                "yes",
            ),
        )
    },
)
DIES = Choice(
    instruction="Read the line, and say whether it tells that the person has really died. Answer yes or no.",
    wording="{}\nHas {} died?",
    examples={
        f"{line}\nHas {name} died?": answer
        for line, name, answer in (
            ("Tam had been buried in the spring.", "Tam", "yes"),
            ("Edda's father died last year.", "Edda", "no"),
            ("I stayed until Mr. Hob died and Mrs. Hob sold up.", "Mr. Hob", "yes"),
            ("I [Bea] thought I should die of shame.", "Bea", "no"),
            ("A week later she [Mab] was dead.", "Mab", "yes"),
            ("Rolf killed the boar.", "Rolf", "no"),
            ("Then Joss was killed in a fall, and Ivo took the boat.", "Joss", "yes"),
            ("If Hob were dead, we would have heard.", "Hob", "no"),
        )
    },
    thresholds={"yes": 0.7},
)
ALIVE = Choice(
    instruction="Say whether the line shows the person alive, and doing something at this point of the story. A "
    "memory or a mention is not enough. Answer yes or no.",
    wording="{}\nIs {} doing something now?",
    examples={
        f"{line}\nIs {name} doing something now?": answer
        for line, name, answer in (
            ("Old Tam looked up from his nets and waved.", "Tam", "yes"),
            ("Tam had always mended his own nets.", "Tam", "no"),
            ("Edda missed Hob sorely that winter.", "Hob", "no"),
            ("Across the bay Mab was hanging out her washing.", "Mab", "yes"),
            ("Rolf lay on the table, with a sheet over him.", "Rolf", "no"),
            ("It was the chair in which Bea sat of an evening.", "Bea", "no"),
            ("Ivo came to tea, and brought Joss, who ate four buns.", "Joss", "yes"),
        )
    },
    thresholds={"yes": 0.85},
)
LOST = Line(
    instruction="Name the one object, if any, that is lost or destroyed for good in the line. Answer with one noun, "
    "or none.",
    examples={
        "Rolf dropped his knife over the side, and it sank at once.": "knife",
        "Edda broke off, and lost her temper.": "none",
        "The fire burned low.": "none",
        "Mab tore the letter up and threw it on the fire.": "letter",
        "Tam dropped the basket on the table.": "none",
        "The old teapot slipped, and lay in pieces on the flags.": "teapot",
    },
)
GONE = Choice(
    wording="Is the {} lost or destroyed in this passage? Answer yes or no.", thresholds={"yes": 0.25}
)
USED = Choice(
    wording="Does someone hold, wear or use the {} in this passage? Answer yes or no.",
    thresholds={"yes": 0.7},
)
