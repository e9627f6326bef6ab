"""JavaScript, TypeScript and TwineScript, read into the script language. None of it is ever run."""
