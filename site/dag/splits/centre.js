// Chooses between the figure and the view of a split grouping, in the middle of the plan panel.

/** @param {{children?: import('preact').ComponentChildren}} props The figure, with its tools. */
export const FigureOrSplits = ({ children }) => children;
