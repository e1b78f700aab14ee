"""The hunt, and shrinking.

source ─▶ input ─▶ executor ─▶ trial ─▶ feedbacks ─▶ corpus
   ▲                                                   │
   └────── the scheduler gives time to what yields ◀───┘
"""
