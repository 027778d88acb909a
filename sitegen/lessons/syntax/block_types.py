"""Every block's name, and its module in lessons/blocks, which is imported when first used."""

MODULES = {
    "chart": "chart",
    "contents": "placeholder",
    "datasets": "placeholder",
    "definition": "definition",
    "details": "details",
    "example": "callout",
    "exercise": "exercise",
    "explorer": "figure",
    "figure": "figure",
    "glossary": "placeholder",
    "note": "callout",
    "paper": "medium",
    "predict": "callout",
    "report": "report",
    "reveal": "details",
    "screen": "medium",
    "solution": "solution",
    "summary": "report",
    "table": "table",
    "tip": "callout",
    "video": "video",
    "warning": "callout",
}

# Blocks that only their parent reads, and where each belongs.
INNER = {
    "feedback": "an exercise",
    "hint": "an exercise",
    "part": "an exercise",
}

BLOCK_NAMES = (*MODULES, *INNER)
