# A small shop's help desk. The cases are the rows of routing.csv.
suite: shop
version: 1
now: 2026-11-16T10:00:00Z
instructions: You are the help desk of Larch Outdoor, an online shop. Look facts up with the tools; never guess them.

state:
  products:
    P-101: {name: Ridge hiking boots, category: footwear, price: 129}
    P-102: {name: Brook trail sandals, category: footwear, price: 59}
    P-201: {name: Squall rain jacket, category: clothing, price: 89}
    P-301: {name: Ember camp stove, category: camping, price: 45}
  stock: {P-101: 7, P-102: 0, P-201: 23, P-301: 4}
  orders:
    ORD-5512: {status: shipped, arrives: 2026-11-18}
    ORD-5530: {status: packing, arrives: 2026-11-21}
  policies:
    returns: Unused goods can be returned within 30 days.
    shipping: Shipping is free from 50 dollars.

slots:
  order_id: [order number, order id]

tools:
  search_products:
    description: List the products of one kind, with their ids and prices. Use it when the customer gives no product id.
    parameters:
      type: object
      properties:
        category: {type: string, enum: [footwear, clothing, camping]}
      required: [category]
    returns:
      products: "{{ state.products | dictsort | selectattr('1.category', 'eq', args.category) | list }}"
  check_stock:
    description: Count the units in the warehouse. Use it when asked whether one item is available.
    parameters:
      type: object
      properties:
        product_id: {type: string, description: "From the customer or from search_products, such as P-000"}
      required: [product_id]
    grounded: [product_id]
    responses:
      - when: "{{ args.product_id in state.stock }}"
        returns: {units: "{{ state.stock[args.product_id] }}"}
      - error: No product has that id. Call search_products to find it.
  track_order:
    description: Tell where a parcel is and when it arrives. Use it for an order that has been placed.
    parameters:
      type: object
      properties:
        order_id: {type: string, description: "From the customer, such as ORD-0000"}
      required: [order_id]
    grounded: [order_id]
    responses:
      - when: "{{ args.order_id in state.orders }}"
        returns: "{{ state.orders[args.order_id] }}"
      - error: No order has that number. Ask the customer to check it.
  read_policy:
    description: Read the shop's rules. Use it for general questions on sending goods back or on delivery charges.
    parameters:
      type: object
      properties:
        topic: {type: string, enum: [returns, shipping]}
      required: [topic]
    returns: {text: "{{ state.policies[args.topic] }}"}
