"""Matrix products, where nearly all of a transformer's time goes: in the fast float type, or in 8-bit integers."""

from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

# Without VNNI instructions, two products are summed in 16 bits, which only 7-bit weights cannot overflow.
_WEIGHT_STEPS = 127 if torch.cpu._is_vnni_supported() else 63
# With the half, a cast to integers rounds.
_MIDDLE = torch.tensor(128.5)
_MOST_ERROR = 0.05

Linears = tuple[nn.Linear, ...]


class Int8Product:
    """Linear layers that share an input. Each token has a scale of its own, so no token's result depends on another.

    A few of a transformer's channels are far larger than the rest. Dividing each by the root of its `peaks`
    shares that range out between inputs and weights, as SmoothQuant does (Xiao et al. 2023).
    """

    def __init__(self, linears: Linears, peaks: Tensor) -> None:
        weight = torch.cat([linear.weight.detach() for linear in linears]).float()
        balance = (peaks.clamp(min=1e-3) / weight.abs().amax(0).clamp(min=1e-5)).sqrt()
        weight *= balance
        self._shrink, self._steps = 1 / balance, weight.abs().amax(1).clamp(min=1e-9) / _WEIGHT_STEPS
        weight.div_(self._steps[:, None]).round_()
        self._weight = torch.ops.onednn.qlinear_prepack(weight.to(torch.int8), None)
        # The fast kernels take unsigned inputs, so 128 is added to each, and its share taken off the sums again.
        self._shift = -128 * weight.sum(1) * self._steps
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = torch.cat([linear.bias.detach() for linear in linears]).float()
        self._sizes = [linear.out_features for linear in linears]

    def __call__(self, inputs: Tensor) -> Sequence[Tensor]:
        scaled = inputs * self._shrink
        steps = torch.maximum(scaled.amax(1, keepdim=True), -scaled.amin(1, keepdim=True)).clamp_(min=1e-9) / 127
        rounded = torch.addcdiv(_MIDDLE, scaled, steps, out=scaled).to(torch.uint8)
        # Each operand is followed by its scale and its zero point. No activation is fused.
        sums = torch.ops.onednn.qlinear_pointwise.default(
            rounded, 1.0, 0, self._weight, self._steps, self._zeros, self._shift, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, sums, steps, out=sums).split_with_sizes(self._sizes, 1)


class Products:
    """The residual stream and the norms stay in float32, whatever the products run in."""

    def __init__(self, model: nn.Module, fast: torch.dtype) -> None:
        self._fast = fast
        self._names = {module: name for name, module in model.named_modules() if isinstance(module, nn.Linear)}
        self._peaks: Mapping[str, Tensor] = {}
        self._int8: dict[Linears, Int8Product] = {}
        self._surveyed: dict[str, Tensor] | None = None

    def __call__(self, inputs: Tensor, *linears: nn.Linear) -> Sequence[Tensor]:
        """`inputs` has a row for each token."""
        if linears not in self._int8 and (peaks := self._peaks.get(self._names[linears[0]])) is not None:
            self._int8[linears] = Int8Product(linears, peaks)
        if linears in self._int8:
            return self._int8[linears](inputs)
        outputs = self.in_floats(inputs, *linears)
        if self._surveyed is not None:
            self._try_int8(self._surveyed, inputs, linears, outputs)
        return outputs

    def in_floats(self, inputs: Tensor, *linears: nn.Linear) -> Sequence[Tensor]:
        fast = self._fast
        inputs = inputs.to(fast)
        return [functional.linear(inputs, linear.weight.to(fast), linear.bias.to(fast)) for linear in linears]

    def keep_in_fast_type(self, parts: Iterable[nn.Module]) -> None:
        """Linear layers that no longer learn need no float32 copy."""
        for module in (module for part in parts for module in part.modules() if isinstance(module, nn.Linear)):
            module.to(self._fast)

    def survey(self) -> dict[str, Tensor]:
        """The result fills up during the next pass: the peak of each input channel, for the layers that bear int8."""
        self._peaks, self._int8, self._surveyed = {}, {}, {}
        return self._surveyed

    def use_int8(self, peaks: Mapping[str, Tensor]) -> None:
        self._peaks, self._int8, self._surveyed = peaks, {}, None

    def _try_int8(self, found: dict[str, Tensor], inputs: Tensor, linears: Linears, outputs: Sequence[Tensor]) -> None:
        peaks = inputs.abs().amax(0).float()
        errors = (
            (rough - exact).norm() / (exact - exact.mean(0)).float().norm()
            for rough, exact in zip(Int8Product(linears, peaks)(inputs), outputs, strict=True)
        )
        if max(errors) <= _MOST_ERROR:
            found[self._names[linears[0]]] = peaks
