"""`storybible extract`: reading passages for facts and tension."""
