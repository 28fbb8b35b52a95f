"""Make the lines in a picture of a page level, as the reading of its rows needs."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # Grey, a byte for each pixel.

MOST_SLOPE = 0.18  # About ten degrees.
MOST_FAN = 0.1  # By how much the slope differs from top to bottom, where a camera was held to one side.
MOST_INK_POINTS = 30_000


def ink_of(picture: Picture) -> Picture:
    """Mark what is clearly darker than its surroundings, however the light falls."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    return cv2.adaptiveThreshold(smooth, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 41, 25)


def straighten(picture: Picture) -> Picture:
    page = _cut_out_paper(picture)
    height, width = page.shape
    rows, columns = np.nonzero(ink_of(page))
    if len(rows) < 100:
        return page
    chosen = np.random.default_rng(0).permutation(len(rows))[:MOST_INK_POINTS]
    xs, ys = columns[chosen] - width / 2, rows[chosen] - height / 2

    def sharpness(slope: float, fan: float) -> float:
        """Level lines pile their ink into few rows."""
        levels = (ys - xs * slope) / (1 + xs * fan / height)
        counts = np.bincount(((levels - levels.min()) / 3).astype(int))
        return float(np.square(np.diff(counts, prepend=0, append=0)).sum())

    slope, fan = max(np.linspace(-MOST_SLOPE, MOST_SLOPE, 121), key=lambda each: sharpness(each, 0)), 0.0
    slope = max(slope + np.linspace(-0.003, 0.003, 13), key=lambda each: sharpness(each, 0))
    fans = [
        (slope + more, each) for each in np.linspace(-MOST_FAN, MOST_FAN, 26) for more in np.linspace(-0.03, 0.03, 21)
    ]
    if sharpness(*(best := max(fans, key=lambda pair: sharpness(*pair)))) > 1.15 * sharpness(slope, fan):
        slope, fan = best
    # From a level page to the picture: a turn by the slope, seen from the side by the fan.
    centre = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
    warp = centre @ np.array([[1, -slope, 0], [slope, 1, 0], [-fan / height, 0, 1]]) @ np.linalg.inv(centre)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(page, warp, (width, height), flags=flags, borderValue=float(np.median(page[::16, ::16])))


def _cut_out_paper(picture: Picture) -> Picture:
    """Where a sheet lies on something darker, stretch its four corners to those of a page."""
    _, bright = cv2.threshold(cv2.blur(picture, (15, 15)), 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    edge = np.concatenate([bright[0], bright[-1], bright[:, 0], bright[:, -1]])
    if not outlines or edge.mean() > 0.3:
        return picture
    paper = cv2.convexHull(max(outlines, key=cv2.contourArea))
    corners = cv2.approxPolyDP(paper, 0.02 * cv2.arcLength(paper, closed=True), closed=True).reshape(-1, 2)
    if len(corners) != 4 or cv2.contourArea(paper) < 0.25 * picture.size:
        return picture
    corners = corners[np.argsort(np.arctan2(*(corners - corners.mean(axis=0)).T[::-1]))]  # Clockwise from top left.
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    scale = max(picture.shape) / max(top + bottom, left + right)
    width, height = round((top + bottom) * scale), round((left + right) * scale)
    target = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target)
    return cv2.warpPerspective(picture, warp, (width, height), flags=cv2.INTER_CUBIC)
