"""Giving each order line its product's category, whichever is heard of first. Call under lock_workspace()."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from django.utils import timezone

from contacts.orders.models import Order, OrderLine
from contacts.orders.recording import Line
from contacts.shopify.facts import Item
from contacts.shopify.models import Product, SoldLine
from crm.workspaces.tenancy import current_workspace

_ID, _SKU, _NAME = "id:", "sku:", "name:"


def record_product(
    title: str, category: str, skus: Iterable[str], *, shopify_id: str = "", updated_at: datetime | None = None
) -> None:
    """An export has no `updated_at`, and gives way to any webhook."""
    keys = dict.fromkeys(_keys(shopify_id, skus, [title]))
    known = _products(keys)
    news = [
        Product(workspace=current_workspace(), key=key, title=title, category=category, updated_at=updated_at)
        for key in keys
        if key not in known or (since := known[key].updated_at) is None or (updated_at and updated_at >= since)
    ]
    Product.objects.bulk_create(
        news,
        update_conflicts=True,
        unique_fields=["workspace", "key"],
        update_fields=["title", "category", "updated_at"],
    )
    # Shopify reports a product again at every sale, so the lines are left alone unless it has really changed.
    changed = [each.key for each in news if each.key not in known or known[each.key].category != category]
    for alike in SoldLine.objects.filter(keys__overlap=changed).values_list("keys", flat=True).distinct():
        sold = SoldLine.objects.filter(keys__overlap=changed, keys=alike)
        OrderLine.objects.filter(pk__in=sold.values("line")).update(**_details(alike, _products(alike)))
        Order.objects.filter(lines__in=sold.values("line")).update(changed_at=timezone.now())


def lines_for(items: Sequence[Item]) -> list[Line]:
    products = _products(key for item in items for key in _keys_of(item))
    lines = []
    for item in items:
        details = _details(_keys_of(item), products)
        name, category = details.get("product", item.name), details.get("category", "")
        lines.append(Line(name, category, item.sku, item.quantity, item.price))
    return lines


def remember_lines(order: Order, items: Sequence[Item]) -> None:
    line_ids = OrderLine.objects.filter(order=order).order_by("pk").values_list("pk", flat=True)
    SoldLine.objects.bulk_create(
        SoldLine(workspace_id=order.workspace_id, line_id=pk, keys=_keys_of(item))
        for pk, item in zip(line_ids, items, strict=True)
    )


def _details(keys: list[str], products: Mapping[str, Product]) -> dict[str, str]:
    product = next((products[key] for key in keys if key in products), None)
    if product is None:
        return {}
    # An export's line is named with its variant, where a webhook's has the product's own title.
    return {"category": product.category} | ({} if keys[0].startswith(_ID) else {"product": product.title})


def _keys_of(item: Item) -> list[str]:
    """An export writes "Kurta - Blue / M", and a title may have a dash of its own."""
    parts = [item.name] if item.product_id else item.name.split(" - ")
    return _keys(item.product_id, [item.sku], [" - ".join(parts[:size]) for size in range(len(parts), 0, -1)])


def _keys(shopify_id: str, skus: Iterable[str], names: Iterable[str]) -> list[str]:
    given = [(_ID, [shopify_id]), (_SKU, skus), (_NAME, names)]
    return [prefix + value.casefold() for prefix, values in given for value in values if value]


def _products(keys: Iterable[str]) -> dict[str, Product]:
    return {product.key: product for product in Product.objects.filter(key__in=list(keys))}
