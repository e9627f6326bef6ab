"""Story time, as opposed to reading order: the timeline (`order`), and time that runs backwards (`backwards`)."""
