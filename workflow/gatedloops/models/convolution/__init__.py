"""The layers of the front end that reads images."""
