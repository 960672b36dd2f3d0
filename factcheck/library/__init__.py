"""An archive of documents and earlier fact-checks, kept in one folder and searched for each claim."""
