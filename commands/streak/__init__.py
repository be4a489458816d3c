"""/streak: will a streak continue, and how surprising was it?"""
