import torch

from indicqe.config.architectures import parse_settings
from indicqe.training.loop import _apply_optimizer_step


def test_optimizer_step_clips_gradients_on_device_without_foreach_kernels(monkeypatch):
    # The CPU then has MPS's behaviour, where `foreach=True` raises RuntimeError.
    for name in ("_device_has_foreach_support", "_has_foreach_support"):
        monkeypatch.setattr(torch.nn.utils.clip_grad, name, lambda *_: False)
    backbone_weight, head_weight = torch.zeros(1), torch.zeros(1)
    backbone_weight.grad, head_weight.grad = torch.tensor([3.0]), torch.tensor([4.0])
    optimizer = torch.optim.SGD([{"params": [backbone_weight]}, {"params": [head_weight]}])
    values = {"base": "model", "learning_rate": 1, "head_learning_rate": 10}
    _apply_optimizer_step(optimizer, parse_settings("comet", values), step=0, step_count=1)
    torch.testing.assert_close(torch.cat([backbone_weight, head_weight]), torch.tensor([-0.6, -8]))
