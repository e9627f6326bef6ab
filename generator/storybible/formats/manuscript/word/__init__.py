"""Word documents. Start at `reader`.

The XML is walked here, as python-docx and mammoth each drop text that Word shows: fields, ruby and automatic numbers.
"""
