"""The search behind `build` and `audit`: inputs that the model has answered, and whom each kills.

A hunt shares out time, so no two are alike. A survey shares out counts and estimated costs, and
reads its results in the order in which it asked, so the seed alone decides what it finds.
"""
