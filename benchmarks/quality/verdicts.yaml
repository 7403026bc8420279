# Model-labelled verdicts on the embedded model's labels. A label is faithful if it is one sentence, its subject
# is the file or a main part of it, and it claims nothing that the file does not bear out. It may be vague.
- path: sklearn/datasets/descr/covtype.rst
  label: This text is about the `Forest Covertype Dataset`
  faithful: true
- path: sklearn/datasets/descr/lfw.rst
  label: This text is about the Labeled Faces in the Wild (LFW) dataset, a collection of JPEG pictures
    of famous people collected over the internet
  faithful: true
- path: sklearn/datasets/descr/kddcup99.rst
  label: This text is about the KDD Cup 99 dataset
  faithful: true
- path: sklearn/datasets/descr/breast_cancer.rst
  label: Text that says "Breast cancer Wisconsin (diagnostic) dataset".
  faithful: true
- path: sklearn/datasets/descr/california_housing.rst
  label: This text is about the California Housing dataset
  faithful: true
- path: sklearn/datasets/descr/twenty_newsgroups.rst
  label: This text is about the 20 newsgroups dataset, a collection of around 18000 posts on 20 topics
    split into training and testing sets
  faithful: true
- path: sklearn/datasets/descr/wine_data.rst
  label: 'Text that says "Wine recognition dataset: Number of Instances: 178 :Number of Attributes: 13
    numeric, predictive attributes and the class :Attribute Information: Alcohol Malic acid Ash Alcalinity
    of ash Magnesium…".'
  faithful: true
- path: sklearn/datasets/descr/species_distributions.rst
  label: This text describes a dataset containing information about the geographic distribution of two
    species in Central and South America
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/WCSLIB_LICENSE.rst
  label: This text is about the GNU Lesser General Public License
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/PYTHON.rst
  label: This text is about the history of Python, its creation by Guido van Rossum
  faithful: true
- path: statsmodels/datasets/star98/src/star98.names
  label: 'Text that says "18 variables and 303 cases: Variable: CDS_CODE Type: Numeric County District
    Code".'
  faithful: false
  fault: It takes the first variable for the subject.
- path: statsmodels/datasets/scotland/src/scotland.readme
  label: This text is about the data and statistics on electoral politics in Scotland
  faithful: true
- path: scipy/signal/_savitzky_golay.py
  label: This text is about the `savgol_coeffs` function
  faithful: true
- path: scipy/signal/_peak_finding.py
  label: This text is about identifying peaks in signals
  faithful: true
- path: astropy/stats/sigma_clipping.py
  label: This text is about how to use the `SigmaClippedStats` class in Astropy to calculate a standard
    deviation of data that contains outliers
  faithful: true
- path: astropy/timeseries/periodograms/bls/bls.c
  label: Code that defines compute_objective, wrap_into, run_bls.
  faithful: true
- path: docutils/utils/smartquotes.py
  label: 'Text that says "Smart Quotes for Docutils: "SmartyPants" is a free web publishing plug-in for
    Movable Type, Blosxom, and BBEdit that easily translates plain ASCII punctuation characters into "smart"
    typographic…".'
  faithful: true
- path: docutils/utils/_roman_numerals.py
  label: Text that says "Conversion between integers and roman numerals".
  faithful: true
- path: scipy/sparse/csgraph/_laplacian.py
  label: This text is about computing the Laplacian matrix of a sparse graph
  faithful: true
- path: sklearn/cluster/_dbscan.py
  label: This text is about the Density-Based Spatial Clustering of Applications with Noise (DBSCAN) algorithm
  faithful: true
- path: sklearn/ensemble/_iforest.py
  label: Code that defines IsolationForest.
  faithful: true
- path: matplotlib/sankey.py
  label: This text is about creating Sankey diagrams using Matplotlib.
  faithful: true
- path: matplotlib/backends/web_backend/js/mpl.js
  label: Text that says "Put everything inside the global mpl namespace global mpl".
  faithful: false
  fault: It quotes a comment on one line of code.
- path: docutils/writers/html4css1/html4css1.css
  label: This text is about the default cascading style sheet used by Docutils for HTML output
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_births.html
  label: 'Text that says "Vital and social statistics: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_housing.html
  label: 'Text that says "Housing and households: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_education.html
  label: 'Text that says "Education and training: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_devolution.html
  label: The text is about the results of a devolution referendum in Scotland
  faithful: true
- path: datashader/examples/user_guide/7_Networks.ipynb
  label: Text that says "The point and line-segment plotting provided by Datashader can be put together
    in different ways to visualize specific types of data".
  faithful: false
  fault: The opening sentence is not yet about networks.
- path: datashader/examples/user_guide/1_Plotting_Pitfalls.ipynb
  label: This text discusses common plotting pitfalls
  faithful: true
- path: datashader/examples/user_guide/3_Timeseries.ipynb
  label: Text that says "In many domains it is common to plot scalar values as a function of time (or
    other single dimensions)".
  faithful: true
- path: nexusformat/notebooks/nexusformat.ipynb
  label: 'Text that says "NeXus Data Format: NeXus is an international standard for storing neutron, x-ray
    and muon data".'
  faithful: true
- path: datashader/examples/user_guide/10_Performance.ipynb
  label: This text is about Datashader, a Python library designed to make it simple to work with even
    very large datasets
  faithful: true
- path: datashader/examples/user_guide/6_Trimesh.ipynb
  label: 'Text that says "Triangle Meshes: Along with points, timeseries, trajectories, and structured
    grids, Datashader can rasterize large triangular meshes, such as those often used to simulate data
    on an irregular grid".'
  faithful: true
- path: pysces/docs/userguide.pdf
  label: Text that says "PySCeS User Guide Release 1.2.0 Brett Olivier, Johann Rohwer, Jannie Hofmeyr
    Feb 14, 2024".
  faithful: true
- path: vega_datasets/_data/airports.csv
  label: 'Table of 3,376 rows and 7 columns: iata, name, city, state, country, latitude and longitude.'
  faithful: true
- path: vega_datasets/_data/seattle-weather.csv
  label: 'Table of 1,461 rows and 6 columns: date, precipitation, temp_max, temp_min, wind and weather.'
  faithful: true
- path: vega_datasets/_data/la-riots.csv
  label: 'Table of 63 rows and 11 columns: first_name, last_name, age, gender, race, death_date, address,
    neighborhood, type, longitude and others.'
  faithful: true
- path: vega_datasets/_data/us-employment.csv
  label: 'Table of 120 rows and 24 columns: month, nonfarm, private, goods_producing, service_providing,
    private_service_providing, mining_and_logging, construction, manufacturing, durable_goods and others.'
  faithful: true
- path: vega_datasets/_data/cars.json
  label: Text whose commonest words are Name, Miles_per_Gallon, Cylinders, Displacement, Horsepower, Weight_in_lbs.
  faithful: true
- path: statsmodels/datasets/statecrime/statecrime.csv
  label: 'Table of 51 rows and 8 columns: state, violent, murder, hs_grad, poverty, single, white and
    urban.'
  faithful: true
- path: statsmodels/datasets/co2/src/maunaloa_c.dat
  label: This text is about weekly averages of continuous air samples at the Mauna Loa Observatory in
    Hawaii
  faithful: true
- path: statsmodels/datasets/fertility/fertility.csv
  label: 'Table of 219 rows and 58 columns: Country Name, Country Code, Indicator Name, Indicator Code,
    1960, 1961, 1962, 1963, 1964, 1965 and others.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz
  label: 'NumPy archive with 7 arrays: elevation, dx, xmax, dy, xmin, ymin and ymax.'
  faithful: true
- path: cartopy/data/netcdf/HadISST1_SST_update.nc
  label: 'NetCDF file "Monthly version of HadISST sea surface temperature component" with 5 variables:
    time_bnds, sst (Monthly 1 degree resolution SST, degC), lon, lat and time.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/goog.npz
  label: 'NumPy archive with 1 array: price_data/date, price_data/open, price_data/high, price_data/low,
    price_data/close, price_data/volume and price_data/adj_close.'
  faithful: true
- path: nexusformat/examples/chopper.nxs
  label: 'HDF5 file with 35 variables: analysis, definition, end_time, run_number, start_time, title,
    data (Neutron Counts, counts), polar_angle (Polar Angle [degrees], degrees), time_of_flight (Time-of-Flight
    [microseconds], microseconds), name and others.'
  faithful: true
- path: sklearn/datasets/descr/diabetes.rst
  label: 'Text that says "Diabetes dataset: Ten baseline variables, age, sex, body mass index, average
    blood pressure, and six blood serum measurements were obtained for each of n 442 diabetes patients,
    as well as the…".'
  faithful: true
- path: sklearn/datasets/descr/digits.rst
  label: This text is about the Optical Recognition of Handwritten Digits dataset, a test set used in
    handwritten digit recognition applications
  faithful: true
- path: sklearn/datasets/descr/rcv1.rst
  label: This text is about the Reuter's Corpus Volume I (RCV1) dataset, a collection of over 800,000
    manually categorized newswire stories made available by Reuters
  faithful: true
- path: matplotlib/mpl-data/fonts/ttf/LICENSE_DEJAVU
  label: Text that says "The Font Software may be modified, altered, or added to, and in particular the
    designs of glyphs or characters in the Fonts may be modified and additional glyphs or characters may
    be added to the…".
  faithful: false
  fault: It takes one clause of the licence for the subject.
- path: pysces/nleq2/nleq2_readme.txt
  label: The text is about the NLEQ2 package
  faithful: true
- path: statsmodels/sandbox/stats/notes_fdr.txt
  label: This text is about the implementation of multiple testing procedures, such as p-value corrections
    and FDR
  faithful: true
- path: statsmodels/datasets/randhie/src/randdesc.txt
  label: Text that says "storage display value variable name type format label variable label".
  faithful: false
  fault: It quotes the column headings of a listing, which name no subject.
- path: astropy/time/src/parse_times.c
  label: This text is about a Python function that parses time strings
  faithful: false
  fault: The code is C.
- path: statsmodels/tsa/filters/hp_filter.py
  label: Code that defines hpfilter.
  faithful: true
- path: scipy/optimize/_dual_annealing.py
  label: This text describes a dual annealing optimization algorithm
  faithful: true
- path: astropy/visualization/lupton_rgb.py
  label: This text is about combining three images to produce a properly scaled RGB image following the
    Lupton et al
  faithful: true
- path: sklearn/utils/src/MurmurHash3.cpp
  label: This text is a C++ implementation of the MurmurHash3 hash function
  faithful: true
- path: docutils/writers/s5_html/themes/default/slides.js
  label: Text that says "Please see http://www.meyerweb.com/eric/tools/s5/credits.html for information
    about all the wonderful and talented contributors to this code".
  faithful: false
  fault: It quotes the credits.
- path: cartopy/feature/nightshade.py
  label: Text that says "This file is part of Cartopy and is released under the BSD 3-clause license".
  faithful: false
  fault: It quotes the licence notice.
- path: statsmodels/datasets/scotland/src/scotland_population.html
  label: This text is about the population and area data for Scotland
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_economics.html
  label: 'Text that says "Labour market statistics: Scotland".'
  faithful: true
- path: datashader/examples/tiling.ipynb
  label: 'Text that says "Building Tilesets using Datashader: {warning} This notebook is a work in progress,
    and the tiling functionality may not be fully implemented yet".'
  faithful: true
- path: datashader/examples/user_guide/4_Trajectories.ipynb
  label: Text that says "With GPS-enabled devices, it's easy to collect a large quantity of trajectory
    data, i.e. a connected series of points in 2D or 3D. However, it's not so easy to plot large datasets
    with most plotting…".
  faithful: false
  fault: The quotation runs into a second sentence.
- path: datashader/examples/user_guide/8_Polygons.ipynb
  label: Text that says "In addition to points, lines, areas, rasters, and trimeshes, Datashader can quickly
    render large collections of polygons (filled polylines)".
  faithful: true
- path: datashader/examples/getting_started/3_Interactivity.ipynb
  label: Text that says "The previous notebook showed all the steps required to get a Datashader rendering
    of your dataset, yielding raster images displayed using Jupyter's "rich display" support".
  faithful: false
  fault: The sentence is about the previous notebook.
- path: vega_datasets/_data/iowa-electricity.csv
  label: 'Table of 51 rows and 3 columns: year, source and net_generation.'
  faithful: true
- path: vega_datasets/_data/barley.json
  label: Text whose commonest words are yield, variety, year, site, No, University.
  faithful: true
- path: statsmodels/datasets/macrodata/macrodata.csv
  label: 'Table of 203 rows and 14 columns: year, quarter, realgdp, realcons, realinv, realgovt, realdpi,
    cpi, m1, tbilrate and others.'
  faithful: true
- path: statsmodels/datasets/elnino/src/elnino.dat
  label: Text whose commonest words are ANOM, NINO3.
  faithful: true
- path: matplotlib/mpl-data/sample_data/topobathy.npz
  label: 'NumPy archive with 3 arrays: topo, longitude and latitude.'
  faithful: true
- path: scipy/stats/_sobol_direction_numbers.npz
  label: 'NumPy archive with 2 arrays: vinit and poly.'
  faithful: true
