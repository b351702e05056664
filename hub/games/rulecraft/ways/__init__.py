"""The one question that a new hub asks: how does this room play?"""
