"""Story time, as opposed to reading order: the timeline (`order`), time that runs backwards, and weekdays."""
