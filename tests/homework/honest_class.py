"""Answers to hw1, written by a language model as 24 different students might write them.

None is copied, but all say much the same thing, and some quote the handout or its formulas.
"""
# ruff: noqa: E501

GENERAL_SLOPE = [
    r"By the chain rule, $\frac{dJ}{d\theta_1} = \sum (c + \theta_1 x - y)x$. Setting this to zero gives $\theta_1 = \sum x(y - c) / \sum x^2$, which is $\sum xy / \sum x^2$ when $c = 0$. The second derivative is $\sum x^2 > 0$, so it is a minimum. It fails if all $x$ are 0.",
    "dJ/dtheta = sum((c + theta*x - y)*x) = 0\ntheta = sum(x*(y-c))/sum(x**2)\nc=0: sum(x*y)/sum(x**2)\nsecond derivative sum(x**2) is positive so minimum. No best slope if all x are zero.",
    "dJ/dtheta = sum((c + theta*x - y)*x) = 0\ntheta = sum(x*(y-c))/sum(x**2)\nc=0: sum(x*y)/sum(x**2)\nThe second derivative is positive so it is a minimum, unless all x are zero.",
    "1. Derive the best $\\theta_1$ for any training set, showing each step.\n\nDifferentiate and set equal to zero: $\\theta_1 = \\sum x(y-c)/\\sum x^2$.\n\n2. Put $c = 0$ to get the general slope of a line through the origin.\n\n$\\sum xy/\\sum x^2$\n\n3. Show that your answer is a minimum, and say for which training sets there is no single best slope.\n\nConvex. All zeros.",
    "1. Derive the best $\\theta_1$ for any training set, showing each step.\n\n$J' = 0$ gives $\\theta_1 = \\sum x(y-c)/\\sum x^2$.\n\n2. Put $c = 0$ to get the general slope of a line through the origin.\n\n$\\sum xy/\\sum x^2$\n\n3. Show that your answer is a minimum, and say for which training sets there is no single best slope.\n\nSquares are never negative, and the formula breaks when the inputs are all zero.",
    r"We take the derivative of the cost with respect to $\theta_1$ and set it to zero. Solving for $\theta_1$ gives $\sum x(y-c)/\sum x^2$. The second derivative is a sum of squares, which is positive, so this is a minimum. There is no single best slope when every $x$ is zero.",
    r"Take the derivative with respect to $\theta_1$, using the chain rule, and set it equal to zero. Then $\theta_1 = \sum x(y-c)/\sum x^2$. Since the second derivative is positive, the stationary point is a minimum. If all the $x$ values are zero there is no single best slope, as we would divide by zero.",
    r"I expanded the square first: $J = A\theta^2 + B\theta + C$ with $A = \frac12\sum x^2$. That is a parabola that opens upwards, with its vertex at $-B/2A$. When $A$ vanishes the graph is a flat line and any slope will do.",
    "See my photo. ![](attachment:image.png)",
    "My working is in the photo below. ![](attachment:image.png)",
    r"Let $z = y - c$. Now it is exactly the problem from lesson 3 with $z$ as the target, so the slope is $\sum xz/\sum x^2$. Curvature is $\sum x^2$, never negative. It is only zero if each tree has diameter zero, which would be a strange forest.",
    "The half cancels the two from the power rule. Pull theta out of the sum because it does not depend on i, move the other terms across, and divide. It is a minimum since the cost goes to infinity on both sides. No answer when all x are the same.",
    r"$$\frac{dJ}{d\theta_1} = \sum (c + \theta_1 x - y)x = \theta_1 \sum x^2 - \sum x(y - c)$$ so $\theta_1 = \sum x(y - c) / \sum x^2$ and $J'' = \sum x^2$.",
    r"First we differentiate. Then we set the derivative to zero and solve. For part 2 just put $c=0$. For part 3, differentiate a second time: the result is positive, so we have a minimum, except when all of the $x$ are zero, and then the cost does not depend on the slope.",
    r"Setting the derivative equal to zero gives $\theta_1\sum x^2 = \sum x(y-c)$. Dividing through gives the slope. Differentiating again we get $\sum x^2$, which is positive unless all the $x$ are zero. In that case every slope has the same cost.",
    "Derivamos el coste respecto a la pendiente e igualamos a cero. La segunda derivada es positiva, por lo que es un mínimo, salvo que todos los valores de x sean cero.",
    "not sure about this one, I got theta = mean(y)/mean(x) but I think thats wrong",
    r"The gradient is the sum of error times input. At the bottom of the bowl it has to vanish, which leads to $\sum x(y-c)/\sum x^2$. A bowl has only one bottom provided that at least one input is not zero.",
    r"Using the chain rule on each term of the sum, the derivative is $\sum(c+\theta_1x-y)x$. At a minimum the derivative is zero. The second derivative test confirms it because $\sum x^2>0$. If every $x$ is 0 then $J$ is constant and there is no unique minimum.",
    "Complete the square: J is a positive constant times (theta - best)^2 plus something without theta in it. So nothing can beat best. The constant is half the sum of the squared inputs; if that is nothing, all slopes tie.",
    r"$\partial J/\partial\theta_1=0 \Rightarrow \theta_1=\frac{\sum xy-c\sum x}{\sum x^2}$. Minimum because the second derivative is positive. No single best slope if all $x=0$.",
    r"$J'=0 \Rightarrow \theta_1=\frac{\sum xy-c\sum x}{\sum x^2}$. It is a minimum because the second derivative is positive. No single best slope when all $x=0$.",
    "对斜率求导并令导数为零，就得到最优斜率。二阶导数是平方和，大于零，所以是最小值。如果所有的输入都是零，就没有唯一的最优斜率。",
    r"Differentiate $J$ with respect to $\theta_1$ and set the result to zero, then rearrange. With $c=0$ this reduces to the formula from the lecture. The second derivative is always positive, so it must be a minimum, unless the training set has only zeros for $x$.",
]

WHO_DECIDES = [
    "The square law. It predicts 44 kg and the line predicts 168 kg, while my thinnest trees weigh 20 to 35 kg. The line misses them because the big trees have much larger errors, and errors are squared, so the big trees dominate the cost.",
    "I would use the square law. It predicts 47 kg, and my thin trees weigh about 30 kg, but the line predicts 175 kg. The slope is sum(x*y)/sum(x**2), so the thick trees contribute much more to both sums than the thin trees do.",
    "I would use the square law, because it predicts 43 kg which is much closer to my thin trees than 160 kg. The large trees dominate the cost because their errors are squared, so the line fits the large trees and misses the small ones.",
    "Square law. Big trees dominate the cost.",
    "The square law, because the big trees dominate the sums.",
    "> Which model would you use for a tree of 8 cm? Give evidence from your own trees.\n\nThe curve: 46 against a real 31.\n\n> The other model was also fitted to these thin trees, and yet it misses them badly. Explain why its best fit is content to miss them, with reference to the cost or to your formula for the slope.\n\nThey hardly count.",
    "Which model would you use for a tree of 8 cm? Give evidence from your own trees. The quadratic, see the table. The other model was also fitted to these thin trees, and yet it misses them badly. Explain why its best fit is content to miss them, with reference to the cost or to your formula for the slope. Tiny x, tiny weight.",
    "A 6 cm tree adds 36 to the denominator and a 36 cm tree adds 1296, so one thick tree has as much say as thirty-six thin ones. No wonder the straight line ignores them. I would go with the square law, which gave me 45 kg.",
    "A 6 cm tree adds only 36 to the sum of squares, whereas a 36 cm tree adds 1296. So the slope is decided almost entirely by the thick trees. For a tree of 8 cm I would use the square law (48 kg; my two 8 cm trees are 26 and 33 kg).",
    "Looking at the six thinnest trees printed above, none is over 50 kg, so 171 kg is clearly far too high. Being 140 kg out on a sapling is cheap next to being 600 kg out on a giant, and tilting the line down would make exactly that happen.",
    "The second model is better for small trees. Mass does not grow in proportion to diameter, so no straight line through the origin can be right at both ends, and least squares picks the end where the numbers are big.",
    "I choose the line because it is simpler and less likely to overfit. It misses the thin trees because they are outliers.",
    "For an 8 cm tree the square law is better, as the prediction of 42 kg is close to the actual masses in my sample. The linear model overestimates since the cost function is dominated by the largest trees, whose squared errors are huge.",
    "For an 8 cm tree I would use the square law. My trees of about that size weigh between 22 and 41 kg. In the formula for the slope each tree is weighted by its diameter squared, so the thin trees have almost no influence on it.",
    "The slope is really a weighted average of the ratios y/x, with weights x squared. Thin trees have ratio about 4 and thick ones about 30, and the average comes out at 21. So use the other model for a thin one.",
    "Usaría la ley cuadrática, que predice 45 kg. La recta falla porque los árboles gruesos dominan el coste, ya que los errores se elevan al cuadrado.",
    "square one is closer. the line is too high for small trees cause it has to reach the big ones",
    "Think of each tree as pulling on a lever hinged at the origin. Trees far from the hinge have the most leverage, and they are heavy too. The saplings lose the tug of war, so I trust the parabola here.",
    "The square law gives a much better prediction for thin trees. The best fit line is content to miss them because lowering the slope would increase the errors on the thick trees by far more than it would reduce the errors on the thin trees.",
    "Evidence: 7 cm, 24 kg; 9 cm, 38 kg. Line says 166, square says 44. Moving the slope by one changes a thin tree's prediction by 8 kg but a fat tree's by 50 kg, so the optimiser listens to the fat ones.",
    "I would use the square law for a tree of 8 cm. The thick trees dominate the cost, so the line is fitted mostly to them.",
    "I would use the square law since it is closer to my data. The line is fitted mostly to the thick trees, as they add the most to the cost.",
    "我会用平方模型，因为它的预测和我的细树的质量很接近。直线的斜率主要由粗树决定，因为它们在求和中占了绝大部分。",
    "The square law is the better model here: its prediction is within 15 kg of my smallest trees, and the line is out by a factor of five. Because the errors are squared, a small relative error on a big tree costs more than a large relative error on a small tree.",
]

TWO_BEST_LINES = [
    "The first method minimises the vertical errors and the second minimises the horizontal errors, so they give different lines. The sawmill should use the second, because it wants to predict diameter from mass. They would agree if all the points lay exactly on a straight line.",
    "They disagree because one minimises the errors in mass and the other minimises the errors in diameter. The sawmill should use the second method since it is predicting the diameter. The two would agree if the data were perfectly linear.",
    "Method 1 minimises the squared error in mass, while method 2 minimises the squared error in diameter. The sawmill knows the mass and wants the diameter, so it should use method 2. They agree only when all the points lie exactly on a line.",
    "Different errors. Use the second. Points exactly on a line.",
    "Vertical against horizontal errors. The second. When the points are exactly on a line.",
    "Both methods found the best straight line through the same points, and they disagree. Why? Best means something different each time. Which answer should the sawmill use, and for what kind of data would the two agree at every mass? Number two, and noiseless data.",
    "Both methods found the best straight line through the same points, and they disagree. Why? The costs differ. Which answer should the sawmill use, and for what kind of data would the two agree at every mass? The swapped one; perfect correlation.",
    "Regression of y on x is not the inverse of regression of x on y. The product of the two slopes is r squared, so they are the same line only when the correlation is plus or minus one. For the sawmill the target is diameter, so swap.",
    "In the first fit the errors are measured vertically, and in the second they are measured horizontally. These are different cost functions, so the best lines are different. The sawmill should use the second answer. They would be the same if there was no scatter.",
    "I drew both sets of residuals on my sketch: one lot goes up and down, the other sideways. Whichever thing you want to guess should be the target, so the mill wants the swapped fit. With no residuals at all there is nothing to disagree about.",
    "Least squares assumes that the feature is known exactly and blames all the scatter on the target. Swapping changes who gets the blame. The mill has weighed the wood, so mass is the known thing. Only collinear data gives one answer.",
    "The sawmill should use the first one because diameter causes mass and not the other way round. They disagree because of rounding.",
    "The two methods minimise different things. The first makes the vertical distances small and the second makes the horizontal distances small. Since the sawmill wants to predict diameter, the second is the right one. If the points were all on one line both would find it.",
    "Each line is the best for its own cost. One cost is in kilograms squared and the other in centimetres squared. The sawmill cares about centimetres. The two agree at every mass if the points lie exactly on a straight line that is not flat.",
    "This is regression to the mean: each fit pulls its prediction towards the average of its own target, so inverting the first overshoots. I got 43.1 and 40.2 cm and would quote 40.2. No scatter, no pull, no disagreement.",
    "Cada método minimiza un error distinto, vertical u horizontal. El aserradero debe usar el segundo. Coinciden si los puntos están exactamente sobre una recta.",
    "because x and y are swapped so the errors go the other way. use 2. same if its a perfect line",
    "Fitting mass on diameter treats a miss in mass as the thing to avoid, and does not care how far along the diameter axis that puts you. The mill's loss is a miss in diameter. If every tree obeyed one linear rule exactly, both fits would recover the rule.",
    "The first method minimises errors in y (mass) and the second minimises errors in x (diameter). The sawmill should use the second because it minimises the error in the quantity being predicted. They would agree if the points lay perfectly on a line.",
    "Neither is wrong. They answer different questions, and the mill is asking the second. With zero cost the questions have the same answer.",
    "One line minimises vertical distances, the other horizontal distances. The sawmill should use the second answer, as diameter is the target. The two agree when the data lie exactly on a straight line.",
    "They are different because the first minimises vertical distances to the line and the second minimises horizontal ones. Use the second, because we are predicting diameter. For perfectly linear data they are the same.",
    "两种方法最小化的误差不同，一个是竖直方向，一个是水平方向。锯木厂要预测直径，应该用第二种。当所有点都在一条直线上时两者一致。",
    "When we swap the roles, we change which errors are being squared, so we get a different line. The sawmill should use the line that predicts diameter from mass. The two lines would only be the same if every point was exactly on the line, so that the cost is zero.",
]

FIT_CURVE = [
    "a = np.sum(x**2)\nb = np.sum(x**3)\nc = np.sum(x**4)\np = np.sum(x*y)\nq = np.sum(x**2*y)\nreturn (p*c - q*b)/(a*c - b**2), (q*a - p*b)/(a*c - b**2)",
    "a, b, d = np.sum(x**2), np.sum(x**3), np.sum(x**4)\np, q = np.sum(x * y), np.sum(x**2 * y)\ndet = a * d - b * b\nreturn (p * d - b * q) / det, (a * q - b * p) / det",
    "A = np.array([[np.sum(x**2), np.sum(x**3)], [np.sum(x**3), np.sum(x**4)]])\nreturn np.linalg.solve(A, [np.sum(x * y), np.sum(x**2 * y)])",
    "s2, s3, s4 = (np.sum(x**k) for k in (2, 3, 4))\nt1 = (np.sum(x*x*y) - s3*np.sum(x*y)/s2) / (s4 - s3**2/s2)\nreturn (np.sum(x*y) - s3*t1) / s2, t1",
]

# These are the published solutions, since there is hardly another way to write them.
SHORT_CODE = {
    "change_units": "return theta[0] * y_factor, theta[1] * y_factor / x_factor",
    "fit_square": "return np.sum(x**2 * y) / np.sum(x**4)",
    "fit_weighted_slope": "return np.sum(w * x * y) / np.sum(w * x**2)",
    "curve_gradient": "errors = theta[0] * x + theta[1] * x**2 - y\nreturn np.mean(errors * x), np.mean(errors * x**2)",
}
