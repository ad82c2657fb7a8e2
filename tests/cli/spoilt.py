"""Random shapes, and pictures of them as artists have them: in any inks, on any paper, and damaged."""
import io

import numpy as np
from PIL import Image
from scipy import ndimage

FINE = 4  # samples along a pixel's side


def star(random, x, y):
    angle = np.arctan2(y, x) * random.integers(3, 8) / (2 * np.pi) + random.random()
    return np.hypot(x, y) < 0.45 + 1.1 * abs(angle % 1 - 0.5)


def box(random, x, y):
    turn = random.choice([0, random.uniform(0, np.pi)])
    along, across = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    return (abs(along) < 0.8) & (abs(across) < random.uniform(0.25, 0.6))


def ring(random, x, y):
    return abs(np.hypot(x, y) - 0.8) < random.uniform(0.08, 0.2)


def blobs(random, x, y):
    places = random.uniform(-0.6, 0.6, (5, 2))
    return np.any([np.hypot(x - cx, y - cy) < random.uniform(0.15, 0.4) for cx, cy in places], axis=0)


def draw_shape(random, width, height, touching=False):
    """Whether each of FINE x FINE samples in a pixel is inside. A touching shape runs off one side."""
    radius = min(width, height) * random.uniform(0.3, 0.45)
    cx, cy = width / 2 + random.uniform(-2, 2), height - radius / 2 if touching else height / 2 + random.uniform(-2, 2)
    x, y = np.meshgrid((np.arange(width * FINE) + 0.5) / FINE - cx, (np.arange(height * FINE) + 0.5) / FINE - cy)
    return random.choice([star, box, ring, blobs])(random, x / radius, y / radius)


def shrink(fine):
    return fine.reshape(fine.shape[0] // FINE, FINE, fine.shape[1] // FINE, FINE, *fine.shape[2:]).mean(axis=(1, 3))


def pick_paper(random):
    usual = [(0, 0, 0), (1, 1, 1), (0, 1, 0), (1, 0, 1), (0.5, 0.5, 0.5), (0.95, 0.9, 0.78)]
    return np.array(usual[random.integers(len(usual))], float) if random.random() < 0.5 else random.random(3)


def pick_ink(random, paper):
    """A colour that plainly differs from the paper, and is no grey on black or white: that would be coverage."""
    while True:
        ink = random.random(3) if random.random() < 0.6 else random.integers(0, 2, 3).astype(float)
        if abs(ink - paper).max() > 0.35 and (np.ptp(ink) > 0.2 or abs(ink - paper).min() == 1 or np.ptp(paper) > 0.1):
            return ink


def paint(random, inside, paper, count):
    """The shape on the paper, in slanting bands of `count` inks."""
    inks = np.array([pick_ink(random, paper) for _ in range(count)] + [paper], np.float32)
    y, x = np.indices(inside.shape, sparse=True)
    band = ((x + random.uniform(-1, 1) * y) * 5 // inside.shape[1]).astype(int) % count
    return shrink(inks[np.where(inside, band, count)])


def strew(random, picture, coverage, paper, count):
    """Lone pixels of ink on the paper, and of paper in the ink."""
    picture = picture.copy()
    for clear, color in ((coverage == 0, pick_ink(random, paper)), (coverage == 1, paper)):
        places = np.argwhere(ndimage.binary_erosion(clear, np.ones((3, 3)), 5, border_value=1))
        for y, x in random.permutation(places)[:count]:
            picture[y, x] = color
    return picture


def to_bytes(picture):
    return np.round(np.clip(picture, 0, 1) * 255).astype(np.uint8)


def through_jpeg(pixels, quality):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file))


def spoilt_picture(seed, sides=(128, 256)):
    """8-bit pixels, the clean shape's coverage, and what was done."""
    random = np.random.default_rng(seed)
    width, height = (int(side) for side in random.integers(*sides, 2))
    done = {"touching": random.random() < 0.25, "inks": int(random.integers(1, 4)),
            "strays": int(random.choice([0, 1, 8])), "noise": int(random.choice([0, 0, 2, 4, 6])),
            "jpeg": int(random.choice([0, 0, 0, 95, 85, 70]))}
    inside, paper = draw_shape(random, width, height, done["touching"]), pick_paper(random)
    coverage = shrink(inside)
    picture = strew(random, paint(random, inside, paper, done["inks"]), coverage, paper, done["strays"])
    grain = random.normal(0, done["noise"] / 255, (height, width, random.choice([1, 3])))
    pixels = to_bytes(picture + grain)
    return through_jpeg(pixels, done["jpeg"]) if done["jpeg"] else pixels, coverage, done
