"""Every number by which the tracker judges. The reader's own stand beside its networks."""

# Time, in seconds.
READ_EVERY = 0.06  # between readings while anything moves
STILL_FOR = 0.1  # a clearly read card must lie this long
IN_PASSING = 0.15  # between two views of a card that may still be sliding
OUTLINED_FOR = 0.19  # with its outline showing, before a card is taken to lie on top
JUST_SEEN = 0.3
CALM_FOR = 0.35  # the table lies still before a question, or before it is clear
UNREAD_FOR = 0.3  # or a face does, on a pile where a recent card could not be read either
LONG_REST = 0.6  # of the pile, after which the change that led to it is judged
EDGED_FOR = 0.7  # or a card whose edges show all round does
RESTLESS = 1.5  # or the card does, where something in view never stops moving
REMEMBERED_FOR = 2.5  # a card that was only glimpsed
RESTED_REMEMBERED_FOR = 30  # a face that lay at rest, and was covered before the hands left
LONGEST_WAIT = 3.5  # for a second look at a card, from a camera that may give one frame a second

# The drift between two views, in lengths of an index.
SAME_PLACE = 0.3  # it has not moved
NEAR_ITS_PLACE = 0.7  # it may have been brushed
OUTLINE_WANDERS = 1.0  # an outline alone is found far less exactly
OUTLINE_DRIFT = 5  # lengths of an index that a card's height counts for, between outlines
SLACK_PER_NUDGE, MOST_SLACK = 1.3, 8  # how far the cards under a nudged one may have moved

# Distances, in heights of a card.
SHIFTED = 0.03  # the least that is no error of measurement
SLID = 0.1
SAME_MIDDLE = 0.15
ON_TOP_OF = 0.3
ON_THE_TOP_CARD, AROUND_THE_PILE = 0.45, 1.2
OVERLAPPING = 0.65  # closer than its width, one card must lie on the other
SAME_PILE = 1.05
BEYOND_THE_EDGE = 0.52  # from a card's middle, in its own width or height
SAME_SIZE = (0.7, 1.45)
MISMEASURED = 0.1  # an outline's height, off that of the cards before it

# The share by which the indices of one deck differ in length, and that of its cards which do not.
SAME_TYPE, MOST_OF_THE_DECK = 0.12, 0.85

TURNED = 0.5  # the sine of an angle between outlines that is no error of measurement

# How far out on a card, whose edge is at 0.5.
CORNER_WITHIN, BOTH_CORNERS_WITHIN, CORNER_AT_THE_EDGE = 0.44, 0.47, 0.55

# Odds.
RULED_OUT = 0.1
OFFERED = 0.2
COULD_BE_ONE_CARD = 0.3  # the overlap of two views' odds
LIKELY = 0.6
LIKELY_JOKER = 0.8
PLAIN_BACK = 0.9  # a face that is printed all over may pass for one, but seldom so surely
CERTAIN_BACK = 0.99  # among faces that have no indices, or are of several designs
SURE_COLOUR = 0.92  # of a joker on a pile, where other cards' inks lie around it
CERTAIN_JOKER = 0.95  # of either colour
AGAIN, JOKER_AGAIN = 0.15, 0.03  # what the odds of a card that was flipped already are cut to

# The finder's belief in an outline.
UNCOVERED_OUTLINE = 0.45
FIRM_OUTLINE = 0.6
PLAIN_OUTLINE = 0.7
MOSTLY_OUTLINED = 0.6  # of an arrival's views

# The share of a footprint's outline along which a line has come or gone.
HALF_EDGED, MOSTLY_EDGED, EDGED_ALL_ROUND = 0.6, 0.7, 0.9

# The share of a drawing that is new. A card that has just landed has about 0.9 or more.
AT_REST, ANOTHER_DRAWING, NEW_FACE = 0.3, 0.6, 0.8

# Two cut-out cards: the likeness of their drawings, and how far apart their inks are.
UNLIKE, SIMILAR, SAME_DRAWING = 0.5, 0.8, 0.88
ROUGHLY_THE_SAME, SAME_PICTURE = 0.6, 0.94  # once aligned, in one camera's pictures of both
SMEARED = 0.7  # its sharpness against the last cards'
RECOLOURED, OTHER_INKS = 0.12, 0.22

# The share of the picture, or of a card's area, that has changed.
A_HAND = 0.004  # less of the picture than this moving, a clock say, leaves the table calm
NO_HAND = 0.01  # on a footprint or beyond it
UNCHANGED = 0.02
ANOTHER_SCENE = 0.1  # between two photos
AN_ARM = 0.12  # beyond a card's edge
CLOTH_HIDDEN = 0.2
LEAST_FOOTPRINT, BEYOND_A_FOOTPRINT = 0.15, 0.05  # in lines, where a card has landed
PARTLY_MOVING = 0.25  # of a footprint
ASTIR = 0.5  # no card is worth searching for yet

LULL = 0.5  # the motion around the pile, against that before and after

# How much is remembered.
MOST_VIEWS, LATEST_VIEWS, MOST_ARRIVALS, MOST_COUNTED, LATEST_CARDS = 6, 3, 60, 120, 4
KNOWN_PICTURES = 9
