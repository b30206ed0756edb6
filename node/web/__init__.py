"""The table in a browser: a server beside the session, and the page that it serves.

`serving.py` joins the parts. Nothing else imports this package unless a page is to be served.
"""
