"""The block and its adjoint, one image at a time. Images are shaped (row, column, channel)."""

from typing import NamedTuple

from gatedloops.simd.dense import multiply_block
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import REGISTER, WIDTH, Floats, lanes_of, larger, store, where, zeros
from gatedloops.simd.winograd import (
    PATCH,
    PRODUCTS,
    TILE,
    add_to_patch,
    from_patch,
    from_tile,
    to_tile,
)

_load, _spread = lanes_of(REGISTER)


class Room(NamedTuple):
    """Working memory for one image.

    `frame` holds it within a border of zeros. `patches` is shaped (tile, product × channel), and
    `tiles` (panel, product, tile, WIDTH). If the channels do not fill a register, the spare lanes
    of `patches` hold their neighbours, and reach no result.
    """

    frame: Floats
    patches: Floats
    tiles: Floats


def room_for(rows: int, columns: int, before: int, after: int) -> Room:
    count, lanes = rows * columns // TILE**2, -(-before // REGISTER) * REGISTER
    return Room(
        zeros(rows + 3, columns + 2, before),
        zeros(count, PRODUCTS * lanes),
        zeros(after // WIDTH, PRODUCTS, count + 1, WIDTH),  # or they would evict each other
    )


@inline
def _places(room: Room, tile: int, channel: int) -> tuple[tuple[int, int, int], ...]:
    """Of a tile's patch, in `frame` and in `patches`."""
    (_, columns, channels), lanes = room.frame.shape, room.patches.shape[1] // PRODUCTS
    row, column = divmod(tile, columns // TILE)
    first = TILE * (row * columns + column) * channels + channel
    return (
        (first, columns * channels, channels),
        (tile * PRODUCTS * lanes + channel, PATCH * lanes, lanes),
    )


@inline
def _tile_places(
    room: Room, image: Floats, tile: int, channel: int
) -> tuple[tuple[int, int, int], ...]:
    """Of a tile, in a convolved image and in `tiles`."""
    (_, columns, channels), plane = image.shape, room.tiles.shape[2] * WIDTH
    row, column = divmod(tile, columns // TILE)
    first = channel // WIDTH * PRODUCTS * plane + tile * WIDTH + channel % WIDTH
    return (
        (TILE * (row * columns + column) * channels + channel, columns * channels, channels),
        (first, PATCH * plane, plane),
    )


@inline
def _copy(source: Floats, shift: int, target: Floats, offset: int, rows: int, size: int) -> None:
    for row in range(rows):
        for k in range(0, size, REGISTER):
            store(target, (row + offset, offset, k), _load(source, (row + shift, shift, k)))


@separate
def _cut(image: Floats, room: Room) -> None:
    stay_separate()
    _copy(image, 0, room.frame, 1, len(image), image[0].size)
    for tile in range(len(room.patches)):
        for channel in range(0, image.shape[2], REGISTER):
            framed, cut = _places(room, tile, channel)
            from_patch(room.frame, framed, room.patches, cut)


@kernel
def convolve(
    images: Floats, filters: Floats, room: Room, maps: Floats, pooled: Floats, sums: Floats
) -> None:
    """`filters` are shaped (panel, product, channel, WIDTH). `maps` may hold just one image.

    `sums` gets each convolved image's sum and sum of squares, by channel.
    """
    count, width = room.patches.shape
    none = count * 0  # a literal would compile the callee once more
    for k in range(len(images)):
        _cut(images[k], room)
        for product in range(PRODUCTS):
            at = product * width // PRODUCTS
            for panel in range(len(filters)):
                right, out = filters[panel, product], room.tiles[panel, product, :count]
                multiply_block(room.patches, at, width, none + 1, right, out, none, none > 0, none)
        image = maps[k % len(maps)]
        for tile in range(count):
            for channel in range(0, image.shape[2], REGISTER):
                whole, tiled = _tile_places(room, image, tile, channel)
                to_tile(room.tiles, tiled, image, whole)
        _pool(image, pooled[k], sums[k])


@inline
def _pool(image: Floats, pooled: Floats, sums: Floats) -> None:
    for channel in range(0, image.shape[2], REGISTER):
        summed = squares = _spread(0)
        for row in range(len(pooled)):
            for column in range(pooled.shape[1]):
                a = _load(image, (2 * row, 2 * column, channel))
                b = _load(image, (2 * row, 2 * column + 1, channel))
                c = _load(image, (2 * row + 1, 2 * column, channel))
                d = _load(image, (2 * row + 1, 2 * column + 1, channel))
                store(pooled, (row, column, channel), larger(larger(a, b), larger(c, d)))
                summed += (a + b) + (c + d)
                squares += a * a + b * b + c * c + d * d
        store(sums, (0, channel), summed)
        store(sums, (1, channel), squares)


@kernel
def rectify(pooled: Floats, line: Floats, out: Floats) -> None:
    """For rows of channels. The rows of `line` are slopes and intercepts. A NaN stays one."""
    for row in range(len(pooled)):
        for k in range(0, pooled.shape[1], REGISTER):
            value = _load(pooled, (row, k)) * _load(line, (0, k)) + _load(line, (1, k))
            store(out, (row, k), larger(0, value))


@kernel
def pass_back(by_out: Floats, out: Floats, pooled: Floats, passed: Floats, sums: Floats) -> None:
    """Through the ReLU. `sums` are of that gradient, and of its product with `pooled`."""
    for k in range(len(out)):
        for channel in range(0, out.shape[3], REGISTER):
            summed = weighted = _spread(0)
            for row in range(out.shape[1]):
                for column in range(out.shape[2]):
                    at = (k, row, column, channel)
                    by = where(_load(out, at) <= 0, 0, _load(by_out, at))
                    store(passed, at, by)
                    summed += by
                    weighted += by * _load(pooled, at)
            store(sums, (k, 0, channel), summed)
            store(sums, (k, 1, channel), weighted)


@inline
def _unpool(image: Floats, pooled: Floats, passed: Floats, terms: Floats, by_map: Floats) -> None:
    for row in range(len(pooled)):
        for column in range(pooled.shape[1]):
            for k in range(0, image.shape[2], REGISTER):
                best, slope = _load(pooled, (row, column, k)), _load(terms, (1, k))
                by = _load(passed, (row, column, k)) * _load(terms, (0, k))
                intercept = _load(terms, (2, k))
                for corner in range(4):
                    at = (2 * row + corner // 2, 2 * column + corner % 2, k)
                    value = _load(image, at)
                    own = where(value == best, by, 0)
                    store(by_map, at, value * slope + intercept + own)
                    by -= own


@kernel
def adjoint(
    images: Floats,
    maps: Floats,
    pooled: Floats,
    passed: Floats,
    terms: Floats,
    turned: Floats,
    room: Room,
    by_map: Floats,
    by_filters: Floats,
    by_images: Floats,
) -> None:
    """A map's gradient is `terms` times (`passed` at the largest of each pool, the map, 1).

    `turned` are the filters, shaped (panel, product, panel of the input, WIDTH, WIDTH). They and
    `by_images` are empty if that is not wanted.
    """
    patches, (count, width) = room.patches, room.patches.shape
    none = count * 0  # a literal would compile the callee once more
    for k in range(len(images)):
        _unpool(maps[k], pooled[k], passed[k], terms, by_map)
        for tile in range(count):
            for channel in range(0, by_map.shape[2], REGISTER):
                whole, tiled = _tile_places(room, by_map, tile, channel)
                from_tile(by_map, whole, room.tiles, tiled)
        _cut(images[k], room)
        for product in range(PRODUCTS):
            at = product * width // PRODUCTS
            for panel in range(len(by_filters)):
                by, out = room.tiles[panel, product, :count], by_filters[panel, product]
                multiply_block(patches, at, none + 1, width, by, out, none, k > 0, none)
            for panel in range(len(turned)):
                by = room.tiles[panel, product]
                for part in range(turned.shape[2]):
                    right, first = turned[panel, product, part], at + part * WIDTH
                    multiply_block(
                        by, none, none + WIDTH, none + 1, right, patches, first, panel > 0, none
                    )
        if len(by_images):
            _paste(room, by_images[k])


@separate
def _paste(room: Room, by_image: Floats) -> None:
    """The adjoint of `_cut`."""
    stay_separate()
    _clear(room.frame)
    for tile in range(len(room.patches)):
        for channel in range(0, by_image.shape[2], REGISTER):
            framed, cut = _places(room, tile, channel)
            add_to_patch(room.patches, cut, room.frame, framed)
    _copy(room.frame, 1, by_image, 0, len(by_image), by_image[0].size)
    _clear(room.frame)


@inline
def _clear(frame: Floats) -> None:
    for k in range(0, frame.size - REGISTER + 1, REGISTER):
        store(frame, (0, 0, k), _spread(0))
