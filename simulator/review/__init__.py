"""People's decisions on checks, and the server that takes them."""
