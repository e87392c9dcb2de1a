/* Every demo, in the order that they are shown. DEMO(NAME) stands for `const demo NAME_demo`.
 * The file that includes this one defines the macro. */
DEMO(wrecking_ball)
DEMO(dominoes)
DEMO(newtons_cradle)
DEMO(ragdolls)
DEMO(rope_bridge)
DEMO(friction_and_bounce)
DEMO(falling_shapes)
DEMO(terrain)
DEMO(arm)
DEMO(rover)
DEMO(quadruped)
DEMO(cart_pole)
