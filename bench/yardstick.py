"""A network with YOLOv8n's layers and sizes, and random weights, to time the reader against."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper


class _Graph:
    def __init__(self) -> None:
        self.nodes, self.weights, self.channels = [], [], {"image": 3}
        self._rng = np.random.default_rng(0)

    def op(self, kind: str, inputs: list[str], channels: int, **attributes: object) -> str:
        self.channels[name := f"n{len(self.nodes)}"] = channels
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, values: np.ndarray) -> str:
        self.weights.append(numpy_helper.from_array(values, f"w{len(self.weights)}"))
        return self.weights[-1].name

    def conv(self, x: str, made: int, size: int = 1, stride: int = 1, act: bool = True) -> str:
        shape = made, self.channels[x], size, size
        kernel = self._rng.normal(0, (2 / np.prod(shape[1:])) ** 0.5, shape).astype(np.float32)
        inputs = [x, self.constant(kernel), self.constant(np.zeros(made, np.float32))]
        y = self.op(
            "Conv",
            inputs,
            made,
            strides=[stride] * 2,
            pads=[size // 2] * 4,
            kernel_shape=[size] * 2,
        )
        return self.op("Mul", [y, self.op("Sigmoid", [y], made)], made) if act else y

    def join(self, *parts: str) -> str:
        return self.op("Concat", list(parts), sum(self.channels[part] for part in parts), axis=1)

    def block(self, x: str, made: int, repeats: int, shortcut: bool = False) -> str:
        half = made // 2
        parts = [self.conv(x, half), self.conv(x, half)]
        for _ in range(repeats):
            y = self.conv(self.conv(parts[-1], half, 3), half, 3)
            parts.append(self.op("Add", [parts[-1], y], half) if shortcut else y)
        return self.conv(self.join(*parts), made)

    def doubled(self, x: str) -> str:
        return self.op(
            "Resize", [x, "", self.constant(np.array([1, 1, 2, 2], np.float32))], self.channels[x]
        )


def build() -> tuple[bytes, int]:
    """The model, and its number of weights."""
    g, levels = _Graph(), []
    x = g.conv("image", 16, 3, 2)
    for channels, repeats in ((32, 1), (64, 2), (128, 2), (256, 1)):
        levels.append(x := g.block(g.conv(x, channels, 3, 2), channels, repeats, shortcut=True))
    pools = [g.conv(x, 128)]
    for _ in range(3):
        pools.append(g.op("MaxPool", pools[-1:], 128, kernel_shape=[5, 5], pads=[2] * 4))
    top = g.conv(g.join(*pools), 256)
    middle = g.block(g.join(g.doubled(top), levels[2]), 128, 1)
    heads = [g.block(g.join(g.doubled(middle), levels[1]), 64, 1)]
    heads.append(g.block(g.join(g.conv(heads[-1], 64, 3, 2), middle), 128, 1))
    heads.append(g.block(g.join(g.conv(heads[-1], 128, 3, 2), top), 256, 1))
    outputs = [g.conv(g.conv(g.conv(x, n, 3), n, 3), n, act=False) for x in heads for n in (64, 80)]
    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 640, 640])
    results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    graph = helper.make_graph(g.nodes, "yardstick", [image], results, g.weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    return model.SerializeToString(), sum(int(np.prod(weight.dims)) for weight in g.weights)
