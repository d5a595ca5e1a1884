"""Generates pictures of boards that are more varied than real ones.

Everything is painted on the plane of the playing field, in linear light, with the width of one
point as the unit. Seen from a camera, a level disc at any height is still a circle in that plane,
so flat painting gives exact perspective, and a photograph is one homography away.
"""
